#!/bin/bash
# The steps of action.yml, which sets the variables. It runs in the pull request's checkout.
set -euo pipefail

git cat-file -e "$BASE^{commit}" 2>/dev/null || git fetch --quiet --depth=1 origin "$BASE"
before=$(mktemp -d)
git archive "$BASE" | tar -x -C "$before"
mkdir -p -- "$before/$TREE" "$TREE" # the change may add the folder, or remove it

report=$(mktemp)
status=0
bootstrap-render preview --from="$before/$TREE" --to="$TREE" --cluster="$CLUSTER" --payload-version="$VERSION" \
  --allow-changes --output=markdown >"$report" || status=$?
cat "$report" >>"$GITHUB_STEP_SUMMARY"
if [ "$COMMENT" = true ] && [ -s "$report" ]; then
  # A pull request from a fork has a token that cannot write.
  gh pr comment "$NUMBER" --edit-last --create-if-none --body-file "$report" ||
    echo "::warning::The report could not be posted; it is in the job's summary."
fi
exit "$status"
