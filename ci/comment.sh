#!/bin/sh
# Puts the reports in a folder into one comment on a GitHub pull request, and updates that one from then on.
# Jobs with another BOOTGATE_NAME each have a comment of their own.
set -eu

if [ $# -ne 2 ]; then
    echo "usage: comment.sh FOLDER-OF-ARTIFACTS PULL-REQUEST (gh needs GH_TOKEN and GH_REPO)" >&2
    exit 2
fi
if [ -z "$(find "$1" -name report.md -size +0 2>/dev/null)" ]; then
    echo "There is no report, so nothing is posted." >&2
    exit 0
fi
mark="<!-- bootgate${BOOTGATE_NAME:+ $BOOTGATE_NAME} -->"
body=$(mktemp)
trap 'rm -f "$body"' EXIT

echo "$mark" >"$body"
# What failed comes first, without its long tables: a comment takes 65,536 characters.
for list in -L -l; do
    find "$1" -name report.md -exec grep "$list" '^### PASS' {} + | sort | while IFS= read -r report; do
        sed '/^<details>/,/^<\/details>/d' "$report"
    done
done | head -c 60000 >>"$body"

ours="select(.body | startswith(\"$mark\")) | select(.user.type == \"Bot\") | .id"
id=$(gh api --paginate "repos/{owner}/{repo}/issues/$2/comments" --jq ".[] | $ours" | head -n 1)
if [ -n "$id" ]; then
    gh api --silent --method PATCH "repos/{owner}/{repo}/issues/comments/$id" --field "body=@$body"
else
    gh api --silent "repos/{owner}/{repo}/issues/$2/comments" --field "body=@$body"
fi
