# pre-commit passes no deleted file, so each hook always runs and also asks git with `--staged`. The names that it
# does pass serve `--all-files` and `--files`; the `--` keeps one that starts with a dash from being read as a flag.

- id: cmgen-check
  name: cmgen check
  description: Build the overlays that a commit affects, and report mistakes.
  entry: cmgen check --staged
  args: [--]
  language: rust
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: cmgen-test
  name: cmgen test
  description: Build the overlays that a commit affects, and compare them with their snapshots.
  entry: cmgen test --staged
  args: [--]
  language: rust
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: cmgen-check-system
  name: cmgen check
  description: Build the overlays that a commit affects, and report mistakes. Uses the cmgen on PATH.
  entry: cmgen check --staged
  args: [--]
  language: system
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: cmgen-test-system
  name: cmgen test
  description: Build the overlays that a commit affects, and compare them with their snapshots. Uses the cmgen on PATH.
  entry: cmgen test --staged
  args: [--]
  language: system
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
