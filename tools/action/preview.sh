#!/bin/bash
# The steps of action.yml, which sets the variables. It runs in the pull request's checkout.
set -euo pipefail

# The checkout is normally GitHub's merge of the pull request into its target. The merge's first parent is the target
# as it is now, so what others have merged is on both sides. A shallow clone names that parent, and lacks it.
read -r first second _ < <(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p' | xargs) || true
if [ -n "$second" ] && [ "$(git rev-parse HEAD)" != "$HEAD_SHA" ]; then
  base=$first
  git cat-file -e "$base^{commit}" 2>/dev/null || git fetch --quiet --depth=1 origin "$base"
else
  # The checkout is the branch itself, so the old side is where that left its target.
  if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
    git fetch --quiet --unshallow origin "$BASE_SHA" "$(git rev-parse HEAD)"
  fi
  base=$(git merge-base "$BASE_SHA" HEAD)
fi

flags=(--base="$base" --to="$TREE" --each="$EACH" --build="$BUILD" --cluster="$CLUSTER" --clusters="$CLUSTERS"
  --release="$RELEASE" --payload-version="$VERSION" --files-dir="$FILES_DIR" --strict="$STRICT")
while read -r glob; do
  [ -z "$glob" ] || flags+=(--exclude="$glob")
done <<<"$EXCLUDE"

report=$(mktemp)
trap 'rm -f "$report"' EXIT
status=0
bootstrap-render preview "${flags[@]}" --allow-changes --output=markdown >"$report" || status=$?
cat "$report" >>"$GITHUB_STEP_SUMMARY"

# Each job has a comment of its own. The jobs of a matrix share a name, and differ in their inputs.
post() {
  local job marker url
  job=$(printf '%s\n' "$GITHUB_WORKFLOW" "$GITHUB_JOB" "$TREE" "$EACH" "$BUILD" "$CLUSTER" "$RELEASE" "$VERSION" |
    git hash-object --stdin)
  marker="<!-- bootstrap-render $job -->"
  printf '\n%s\n' "$marker" >>"$report"
  url=$(gh pr view "$NUMBER" --json comments \
    --jq "[.comments[] | select(.viewerDidAuthor and (.body | contains(\"$marker\")))][-1].url // empty") || return
  if [ -n "$url" ]; then
    gh api --silent --method PATCH "repos/$GITHUB_REPOSITORY/issues/comments/${url##*-}" --field "body=@$report"
  else
    gh pr comment "$NUMBER" --body-file "$report"
  fi
}
if [ "$COMMENT" = true ] && [ -s "$report" ]; then
  # A pull request from a fork has a token that cannot write.
  post || echo "::warning::The report could not be posted; it is in the job's summary."
fi
exit "$status"
