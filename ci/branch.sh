# shellcheck shell=sh
# What history.sh and propose.sh share: a scratch folder, and pushing to a branch that other jobs push to.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export GIT_AUTHOR_NAME=bootgate GIT_AUTHOR_EMAIL=bootgate@example.invalid
export GIT_COMMITTER_NAME=bootgate GIT_COMMITTER_EMAIL=bootgate@example.invalid

# Sets `tip`, which is empty if there is no such branch yet. It fails if the remote cannot be asked.
fetch() {
    tip=$(git ls-remote origin "refs/heads/$1")
    if [ -n "$tip" ]; then
        git fetch --quiet origin "+refs/heads/$1:refs/bootgate/$1"
        tip=$(git rev-parse "refs/bootgate/$1")
    fi
}

# Calls a function that sets `commit`, and pushes that. If another job has pushed meanwhile, it begins again.
publish() {
    branch=$1 make=$2 commit=''
    shift 2
    for attempt in $(seq 40); do
        fetch "$branch"
        "$make"
        [ -n "$commit" ] || return 0
        git push --quiet "--force-with-lease=$branch:$tip" "$@" origin "$commit:refs/heads/$branch" 2>"$work/errors" && return
        before=$tip
        fetch "$branch"
        # If nobody else has pushed, the fault is another, such as a token that may not write.
        [ "$tip" != "$before" ] || [ "$attempt" -lt 3 ] || break
        sleep "0.$(($$ * attempt % 10))"
    done
    cat "$work/errors" >&2
    exit 2
}
