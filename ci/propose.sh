#!/bin/sh
# Adds a run of the main branch to the baseline, and pushes that to the branch bootgate-baseline for review.
# The branch is made anew each time, and keeps the runs that it had, so they add up until someone merges it.
set -eu

if [ $# -lt 2 ]; then
    echo "usage: propose.sh TIMELINE BASELINE [FLAG OF GIT PUSH...]" >&2
    exit 2
fi
timeline=$1 baseline=$2
shift 2
branch=bootgate-baseline
proposed=$(mktemp)
trap 'rm -f "$proposed"' EXIT

if git fetch --quiet origin "$branch" 2>/dev/null && git show "FETCH_HEAD:./$baseline" >"$proposed" 2>/dev/null; then
    if [ -e "$baseline" ]; then
        bootgate update --merge "$proposed" --baseline "$baseline" >/dev/null
    else
        mkdir -p "$(dirname "$baseline")"
        cat "$proposed" >"$baseline"
    fi
fi
if ! bootgate update "$timeline" --baseline "$baseline"; then
    echo "This run is not proposed." >&2
    exit 0
fi
git add -- "$baseline"
git diff --quiet --cached -- "$baseline" && exit 0
git -c user.name=bootgate -c user.email=bootgate@example.invalid \
    commit --quiet --message "Update the bootstrap's baseline" -- "$baseline"
git push --quiet --force "$@" origin "HEAD:refs/heads/$branch"
