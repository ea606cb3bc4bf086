#!/bin/sh
# For a team that reviews its baseline. Keeps a run of the main branch in the history, and proposes the baseline with
# the history's newer runs on the branch bootgate-baseline, which is always one commit above the main branch.
set -eu

if [ $# -lt 2 ]; then
    cat >&2 <<'USAGE'
usage: propose.sh TIMELINE BASELINE [FLAG OF GIT PUSH...]

  BOOTGATE_SCENARIO=FILE       the scenario, unless gate.sh has named it beside the timeline
  BOOTGATE_DEPLOY_FAILED=true  the run is neither kept nor proposed
  BOOTGATE_SUMMARY=FILE        write there what the proposal changes, in Markdown
USAGE
    exit 2
fi
scripts=$(dirname "$0")
# shellcheck source=ci/branch.sh
. "$scripts/branch.sh"
timeline=$1 baseline=${2#"$PWD"/}
shift 2
baseline=${baseline#./} prefix=$(git rev-parse --show-prefix)
scenario=${BOOTGATE_SCENARIO:-$(cat "$(dirname "$timeline")/scenario.txt" 2>/dev/null || true)}
scenario=${scenario#"$PWD"/}
trap 'rm -rf "$work"; git worktree prune' EXIT

names() {
    git -c core.quotePath=false "$@"
}

summary() {
    sed -n '/^#/!q;p' "$1" 2>/dev/null || true
}

propose() {
    commit='' tree=$work/tree
    rm -rf "$tree" "$work/history"
    git worktree prune
    git worktree add --quiet --detach "$tree" HEAD
    # What other jobs have proposed stays, unless the main branch has changed that file since.
    [ -z "$tip" ] || names diff-tree --no-commit-id --name-only --diff-filter=d -r "$tip" | while IFS= read -r file; do
        if [ "$file" != "$prefix$baseline" ] &&
            [ "$(git rev-parse --quiet --verify "HEAD:$file")" = "$(git rev-parse --quiet --verify "$tip^:$file")" ]; then
            git -C "$tree" checkout --quiet "$tip" -- "$file"
        fi
    done

    "$scripts/history.sh" fetch "${baseline%.*}" "$work/history"
    (cd "$tree/$prefix" && bootgate update --history "$work/history" --baseline "$baseline" ${scenario:+--scenario "$scenario"}) >"$work/said"
    git -C "$tree" add --all --force
    git -C "$tree" diff --quiet --cached && return
    names -C "$tree" diff --cached --name-only | while IFS= read -r file; do
        git show "HEAD:$file" >"$work/old.yaml" 2>/dev/null || true
        summary "$work/old.yaml" >"$work/old"
        printf '\n%s\n\n' "$file"
        summary "$tree/$file" | diff "$work/old" - | sed -n 's/^< /    -/p; s/^> /    +/p'
    done >"$work/changes"
    { echo "Update the deploy's baselines" && cat "$work/changes"; } >"$work/message"
    commit=$(git commit-tree "$(git -C "$tree" write-tree)" -p HEAD -F "$work/message")
}

if [ ! -e "$timeline" ] || [ "${BOOTGATE_DEPLOY_FAILED:-}" = true ]; then
    echo "The deploy failed or left no timeline, so nothing is kept or proposed." >&2
    exit 0
fi
bootgate extract "$timeline" --format json ${scenario:+--scenario "$scenario"} >"$work/timeline.json"
"$scripts/history.sh" keep "${baseline%.*}" "$work/timeline.json"
publish bootgate-baseline propose "$@"
cat "$work/said"
# GitHub takes 65,536 characters in a pull request's description.
[ -z "${BOOTGATE_SUMMARY:-}" ] || [ -z "$commit" ] || head -c 60000 "$work/changes" >"$BOOTGATE_SUMMARY"
