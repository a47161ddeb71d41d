#!/usr/bin/env bash
# Prints the commit that the change is compared with, or nothing if the event has none.
# A shallow checkout gets as much history as is needed to be sure of it.
set -euo pipefail
export GIT_TERMINAL_PROMPT=0

is_shallow() {
  [[ $(git rev-parse --is-shallow-repository) == true ]]
}

# Usage: fetch DEPTH REF…. A depth would make a full clone shallow, so it holds only for a shallow one.
fetch() {
  local depth=$1
  shift
  is_shallow || depth=--no-tags
  git fetch --quiet --no-tags --no-recurse-submodules "$depth" --end-of-options origin "$@"
}

commit_named() {
  git rev-parse --verify --quiet --end-of-options "$1^{commit}"
}

# Whether the history that is here proves the merge base: no commit of only one side has lost its parents.
has_history_back_to() {
  git merge-base --is-ancestor "$1" HEAD || [[ -z $(git rev-list --max-parents=0 "$1...HEAD") ]]
}

name_of_base() {
  local parents
  # The commit itself names its parents, which a shallow checkout hides from `git log`.
  read -ra parents <<<"$(git cat-file commit HEAD | sed -n '1,/^$/s/^parent //p' | tr '\n' ' ')"
  if [[ -n ${INPUT_SINCE:-} ]]; then
    echo "$INPUT_SINCE"
  elif [[ ${GITHUB_REF:-} == refs/pull/*/merge && ${GITHUB_SHA:-} == "$head" && ${#parents[@]} == 2 ]]; then
    # The event's base may be older than the commit that GitHub merged the pull request into.
    echo "${parents[0]}"
  elif [[ ! ${EVENT_BASE:-} =~ ^0+$ ]]; then
    echo "${EVENT_BASE:-}"
  elif [[ ${GITHUB_REF:-} == refs/heads/* && $GITHUB_REF != "refs/heads/${DEFAULT_BRANCH:-}" ]]; then
    # The first push of a branch has only zeros for the commit before it.
    echo "${DEFAULT_BRANCH:+origin/$DEFAULT_BRANCH}"
  fi
}

head=$(git rev-parse --verify HEAD)
name=$(name_of_base)
[[ -n $name ]] || exit 0

if ! base=$(commit_named "$name"); then
  # This refuses a name with a colon, which would have git write to a branch.
  git check-ref-format "refs/$name"
  fetch --depth=1 "${name#origin/}"
  base=$(commit_named FETCH_HEAD)
fi
for depth in --depth=2 --depth=50 --depth=1000 --unshallow; do
  if ! is_shallow || has_history_back_to "$base"; then
    break
  fi
  fetch "$depth" "$base" "$head"
done
git merge-base "$base" HEAD
