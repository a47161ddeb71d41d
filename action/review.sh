#!/usr/bin/env bash
# Runs `check`, `test` and `diff` for the GitHub Action. action.yml describes the variables that it reads.
#
# The runner obeys commands in whatever a step prints. So all output goes to files first, and only cmgen's own
# annotations are printed while the runner listens.
set -euo pipefail

# GitHub refuses a summary of more than 1 MiB.
max_report_bytes=300000

scratch=$(mktemp -d "$RUNNER_TEMP/cmgen.XXXXXX")
comment=$scratch/comment.md
details=$scratch/details.md
has_failed=false

fail() {
  echo "::error title=cmgen::$1"
  exit 1
}

# Usage: log FILE…
log() {
  local token
  token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  echo "::stop-commands::$token"
  cat "$@"
  printf '\n::%s::\n' "$token"
}

# Usage: run NAME ARGUMENT…. Leaves cmgen's two streams in $scratch/NAME.out and .err, and its exit status in $status.
run() {
  local name=$1
  shift
  status=0
  cmgen "$@" >"$scratch/$name.out" 2>"$scratch/$name.err" || status=$?
}

# Usage: split TEXT. Leaves its words in $words. Nothing in them is expanded.
split() {
  read -ra words <<<"${1//$'\n'/ }"
}

# Prints files as an indented block of code, which no text in them can end.
as_code() {
  awk -v room="$max_report_bytes" '
    (room -= length($0) + 5) >= 0 { print "    " $0 }
    END { if (room < 0) print "    The rest is in the log." }
  ' "$@"
}

# Usage: review COMMAND FLAGS ARGUMENT…, where COMMAND is `check`, `test` or `test --apps`.
review() {
  local command=$1 report=("$scratch/$1.err") verdict=passed
  local flags="${INPUT_FLAGS:-} $2"
  split "$command"
  set -- "${words[@]}" "${@:3}"
  split "$flags"
  set -- "$@" ${words[@]+"${words[@]}"}
  run "$command" "$@" --format github
  cat "$scratch/$command.out"
  if ((status != 0)); then
    has_failed=true
    verdict='**failed**'
  fi
  if [[ -s $scratch/$command.out ]]; then
    # A step shows only ten annotations of each level, so the log and the summary get the whole report.
    run "$command" "$@" --format text
    report=("$scratch/$command.out" "$scratch/$command.err")
  elif ((status > 1)); then
    echo "::error title=cmgen::'cmgen $command' could not run. The log says why."
  fi
  log "${report[@]}"
  echo "- \`cmgen $command\` $verdict." >>"$comment"
  printf '\n## cmgen %s\n\n%s\n' "$command" "$(as_code "${report[@]}")" >>"$details"
}

compare() {
  split "${INPUT_FLAGS:-}"
  run diff diff . --since "$since" ${words[@]+"${words[@]}"} --format markdown
  log "$scratch/diff.out" "$scratch/diff.err"
  # An overlay that does not build is in the report. It is for `check` to say whether the change is to blame.
  if [[ ! -s $scratch/diff.out ]]; then
    has_failed=true
    echo "::error title=cmgen::'cmgen diff' could not run. The log says why."
    echo "- \`cmgen diff\` **failed**." >>"$comment"
    return
  fi
  ((status == 0)) || changed=true
  { echo && cat "$scratch/diff.out"; } >>"$comment"
}

# Usage: has_files GLOB
has_files() {
  [[ -n $(git ls-files -- ":(top,glob)$1") ]]
}

for switch in "${INPUT_NEW_ONLY:=true}" "${INPUT_CHECK:=true}" "${INPUT_DIFF:=true}"; do
  [[ $switch =~ ^(true|false)$ ]] || fail "The inputs 'new-only', 'check' and 'diff' must be true or false."
done
[[ ${INPUT_TEST:=auto} =~ ^(true|false|auto)$ ]] || fail "The input 'test' must be true, false or auto."

if ! since=$(bash "$(dirname "$0")/base.sh" 2>"$scratch/base.err"); then
  log "$scratch/base.err"
  fail "The commit to compare with cannot be found. Check the input 'since', or give actions/checkout 'fetch-depth: 0'."
fi
changed=false
scope=(.)
[[ -z $since ]] || scope+=(--since "$since")
printf '## cmgen\n\n' >"$comment"
: >"$details"

if [[ $INPUT_CHECK == true && $INPUT_NEW_ONLY == true && -n $since ]]; then
  review check "${INPUT_CHECK_FLAGS:-}" "${scope[@]}" --new-only
elif [[ $INPUT_CHECK == true ]]; then
  review check "${INPUT_CHECK_FLAGS:-}" "${scope[@]}"
fi
if [[ $INPUT_TEST != false ]]; then
  has_apps=false
  if has_files '**/.cmgen-apps/**'; then
    has_apps=true
  fi
  # With `test: true` and no snapshot at all, cmgen fails and says how to create them.
  if has_files '**/.cmgen.snap' || [[ $INPUT_TEST == true && $has_apps == false ]]; then
    review test "${INPUT_TEST_FLAGS:-}" "${scope[@]}"
  fi
  if [[ $has_apps == true ]]; then
    review 'test --apps' "${INPUT_TEST_FLAGS:-}" "${scope[@]}"
  fi
fi
if [[ $INPUT_DIFF == true && -n $since ]]; then
  compare
fi

cat "$comment" "$details" >>"$GITHUB_STEP_SUMMARY"
printf 'comment-file=%s\nchanged=%s\nsince=%s\n' "$comment" "$changed" "$since" >>"$GITHUB_OUTPUT"
[[ $has_failed == false ]]
