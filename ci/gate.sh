#!/bin/sh
# The gate as a pipeline calls it: judges a run, and leaves its timeline and every report in one folder.
set -eu

if [ $# -lt 3 ]; then
    cat >&2 <<'USAGE'
usage: gate.sh RUN BASELINE FOLDER [FLAG...]

The flags, such as --started-at, say how the run is read.
  BOOTGATE_REPORT_ONLY=true         always exit 0
  BOOTGATE_ALLOW_INCONCLUSIVE=true  exit 0 in place of 3
USAGE
    exit 2
fi
run=$1 baseline=$2 folder=$3
shift 3

save() {
    [ ! -e "$baseline" ] || set -- "$@" --baseline "$baseline"
    bootgate extract "$run" --format json "$@" >"$folder/timeline.json"
}

check() {
    bootgate check "$@" --baseline "$baseline" \
        --report "html=$folder/report.html" --report "junit=$folder/junit.xml" --report "json=$folder/report.json" \
        --report "markdown=$folder/report.md" --report "github=$folder/annotations.txt"
}

status=0
mkdir -p "$folder"
if save "$@" 2>/dev/null; then
    # With the timeline as the run, the command that accepts a change needs only this folder.
    check "$folder/timeline.json" || status=$?
else
    # The reports then say why the run cannot be read.
    rm -f "$folder/timeline.json"
    check "$run" "$@" || status=$?
fi

if [ "$status" -ne 0 ] && [ "${BOOTGATE_REPORT_ONLY:-}" = true ]; then
    echo "The gate only reports, so exit status $status fails nothing." >&2
elif [ "$status" -eq 3 ] && [ "${BOOTGATE_ALLOW_INCONCLUSIVE:-}" = true ]; then
    echo "Part of the run was not judged, which this pipeline allows." >&2
else
    exit "$status"
fi
