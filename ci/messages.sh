#!/bin/sh
# Prints the messages of the commits that a GitHub job deploys, for `gate --accept-from`. It needs GH_TOKEN and GH_REPO.
# The checkout has one commit, and a squash merge may keep none of a pull request's messages.
# What cannot be had accepts nothing, and fails nothing.
set -u

event() {
    jq -r "$1" "$GITHUB_EVENT_PATH"
}

api() {
    gh api --paginate "repos/{owner}/{repo}/$1" --jq "$2"
}

# A merge group also holds the pull requests before it in the queue. Each has a branch there, named pr-NUMBER-COMMIT.
queued() {
    base=$(event '.merge_group.base_ref | ltrimstr("refs/heads/")')
    commits=$(api "compare/$base...$GITHUB_SHA" '.commits[].sha')
    {
        event '.merge_group | "\(.head_sha) \(.head_ref)"'
        api "git/matching-refs/heads/gh-readonly-queue/$base/" '.[] | "\(.object.sha) \(.ref)"'
    } | while read -r commit branch; do
        case "$GITHUB_SHA $commits" in *"$commit"*) echo "$branch" ;; esac
    done | sed -n 's|.*/pr-\([0-9][0-9]*\)-[0-9a-f]*$|\1|p'
}

# A queue merges several pull requests in one push. Each commit costs a request, so only the last 20 are asked about.
merged() {
    for commit in $({ echo "$GITHUB_SHA" && event '(.commits // [])[-20:][].id'; } | sort -u); do
        api "commits/$commit/pulls" '.[] | select(.merged_at) | .number'
    done
}

pull_requests() {
    if [ "$(event 'has("merge_group")')" = true ]; then
        queued
    else
        event '.pull_request.number // empty' | grep . || merged
    fi
}

event '.commits[]?.message'
# gh prints the server's answer in place of a number if that is an error.
for number in $(pull_requests | grep -x '[0-9][0-9]*' | sort -u); do
    api "pulls/$number/commits" '.[].commit.message'
done
exit 0
