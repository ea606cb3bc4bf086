#!/bin/sh
# The branch bootgate-history has a folder of saved timelines for each kind of deploy. This reads and adds to it.
set -eu

if [ $# -ne 3 ]; then
    cat >&2 <<'USAGE'
usage: history.sh fetch NAME FOLDER     copy that history into the folder, which stays empty if there is none yet
       history.sh keep NAME TIMELINE    add the timeline to it. Any number of jobs may do this at once
USAGE
    exit 2
fi
# shellcheck source=ci/branch.sh
. "$(dirname "$0")/branch.sh"
name=$(git rev-parse --show-prefix)${2#./} path=$3

add_the_run() {
    commit='' blob=$(git hash-object -w "$path")
    kept=$(git ls-tree --full-tree "${tip:-$(git mktree </dev/null)}" "$name/")
    case $kept in *"$blob"*) return ;; esac
    number=$(($(printf '%s' "$kept" | grep -c . || true) + 1))
    export GIT_INDEX_FILE="$work/index"
    git read-tree "${tip:---empty}"
    git update-index --add --cacheinfo "100644,$blob,$name/$(printf %06d "$number")-$(date -u +%Y%m%d).json"
    commit=$(git commit-tree "$(git write-tree)" ${tip:+-p "$tip"} -m "Keep a run of $name")
    unset GIT_INDEX_FILE
}

case $1 in
fetch)
    mkdir -p "$path"
    fetch bootgate-history
    if [ -n "$tip" ] && git cat-file -e "$tip:$name" 2>/dev/null; then
        git -C "$(git rev-parse --show-toplevel)" archive "$tip:$name" >"$work/history.tar"
        tar -xf "$work/history.tar" -C "$path"
    fi
    ;;
keep) publish bootgate-history add_the_run ;;
*) exec "$0" ;;
esac
