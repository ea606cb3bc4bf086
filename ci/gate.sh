#!/bin/sh
# The gate as a pipeline calls it: judges a run, and leaves its timeline and every report in one folder.
set -eu

if [ $# -lt 3 ]; then
    cat >&2 <<'USAGE'
usage: gate.sh RUN NAME FOLDER [FLAG OF BOOTGATE CHECK...]

NAME is that of a history on the branch bootgate-history, or the path of a baseline that ends in .yaml or .yml.
  BOOTGATE_KEEP=true                add the run to the history. Set it on the main branch only
  BOOTGATE_SINCE=COMMIT             take Bootgate-Accept lines from every commit after that one, and not only the last
  BOOTGATE_MESSAGES=FILE            take them from this file too
  BOOTGATE_REPORT_ONLY=true         always exit with 0
  BOOTGATE_ALLOW_INCONCLUSIVE=true  exit with 0 in place of 3
A run that is only slow can be confirmed by a second one:
  BOOTGATE_RETRY=COMMAND            it deploys again and is recorded, unless it leaves its own logs in $BOOTGATE_RUN
  BOOTGATE_CONFIRM=previous|RUN     the last run in the history, or that run
USAGE
    exit 2
fi
scripts=$(dirname "$0") run=$1 against=$2 folder=${3%/} work=$(mktemp -d)
history=$folder/history-${against##*/}
shift 3
trap 'rm -rf "$work" "$history"' EXIT

scenario='' flag='' has_start=''
for word; do
    case "$flag $word" in
    '--scenario '* | *' --scenario='*) scenario=${word#--scenario=} ;;
    *' --started-at'*) has_start=true ;;
    esac
    flag=$word
done

# GitHub, GitLab and Zuul's recipe each have a name for these. bootgate leaves out a label with no value.
url=${GITHUB_RUN_ID:+${GITHUB_SERVER_URL:-}/${GITHUB_REPOSITORY:-}/actions/runs/$GITHUB_RUN_ID}
set -- --label "commit=${GITHUB_SHA:-${CI_COMMIT_SHA:-${ZUUL_COMMIT:-}}}" \
    --label "branch=${GITHUB_HEAD_REF:-${GITHUB_REF_NAME:-${CI_COMMIT_REF_NAME:-${ZUUL_BRANCH:-}}}}" \
    --label "build=${GITHUB_RUN_NUMBER:-${CI_PIPELINE_IID:-${ZUUL_UUID:-}}}" \
    --label "url=${url:-${CI_JOB_URL:-}}" "$@"

# A squash merge leaves each commit's last lines in the middle of its message, where git sees no trailer. So any line counts.
accepted=$({
    git log -1 --format=%B || true
    git log --format=%B "${BOOTGATE_SINCE:-HEAD^}..HEAD" || true
    cat "${BOOTGATE_MESSAGES:-/dev/null}" || true
} 2>/dev/null | tr -d '\r' | sed -n 's/^[ *]*[Bb]ootgate-[Aa]ccept: *//p' | sort -u | paste -sd, -)
set -- --label "accept=$accepted" "$@"

name=$against baseline=''
case $against in *.yaml | *.yml) name=${against%.*} baseline=$against ;; esac

if [ -z "$baseline" ] || [ "${BOOTGATE_CONFIRM:-}" = previous ]; then
    mkdir -p "$history"
    # A history with nothing readable in it makes the run inconclusive, where an empty one would let it pass.
    "$scripts/history.sh" fetch "$name" "$history" || { rm -f "$history"/*.json && : >"$history/it-could-not-be-fetched"; }
fi
if [ -z "$baseline" ]; then
    set -- "$@" --history "$history"
elif [ -e "$baseline" ] || [ "${BOOTGATE_REPORT_ONLY:-}" != true ]; then
    set -- "$@" --baseline "$baseline"
fi

# Its text is printed at the end, since a second run may change it.
check() {
    status=0
    rm -f "$folder/timeline.json"
    bootgate check "$run" "$@" --save "$folder/timeline.json" \
        --report "html=$folder/report.html" --report "junit=$folder/junit.xml" --report "json=$folder/report.json" \
        --report "markdown=$folder/report.md" --report "github=$folder/annotations.txt" >"$work/text" || status=$?
}

# Sets `second`, or fails.
deploy_again() {
    echo "Nothing is broken, but it was slow, so it is deployed once more." >&2
    export BOOTGATE_RUN="$work/retry"
    started_at=$(date +%s) second=$folder/second
    bootgate record "$second" -- sh -ec "$BOOTGATE_RETRY" >&2 || return
    [ -e "$BOOTGATE_RUN" ] || return 0
    second=$folder/second.json
    bootgate extract "$BOOTGATE_RUN" --format json ${baseline:+--baseline "$baseline"} ${scenario:+--scenario "$scenario"} \
        ${has_start:+--started-at "$started_at"} >"$second"
}

mkdir -p "$folder"
(cd "$folder" && rm -rf report.html report.json report.md junit.xml annotations.txt second second.json)
# For propose.sh, which may have only this folder.
printf '%s\n' "$scenario" >"$folder/scenario.txt"

check "$@"
if grep -qs '"confirm_with":' "$folder/report.json"; then
    second=${BOOTGATE_CONFIRM:-}
    [ "$second" != previous ] || second=$(find "$history" -name '*.json' | sort | tail -n 1)
    if [ -n "$second" ] || { [ -n "${BOOTGATE_RETRY:-}" ] && deploy_again; }; then
        check "$@" --confirm "$second"
    fi
fi
cat "$work/text"

if [ "${BOOTGATE_KEEP:-}" = true ] && [ -e "$folder/timeline.json" ]; then
    if "$scripts/history.sh" keep "$name" "$folder/timeline.json"; then
        echo "The run was added to the history $name." >&2
    else
        echo "warning: the run could not be added to the history; check that this job may push to bootgate-history" >&2
    fi
fi

if [ "$status" -ne 0 ] && [ "${BOOTGATE_REPORT_ONLY:-}" = true ]; then
    echo "The gate only reports, so exit status $status fails nothing." >&2
elif [ "$status" -eq 3 ] && [ "${BOOTGATE_ALLOW_INCONCLUSIVE:-}" = true ]; then
    echo "Part of the run was not judged, which this pipeline allows." >&2
else
    exit "$status"
fi
