name: cmgen
description: Check kustomize overlays, compare them with their snapshots, and show what a change does to the manifests.
branding: { icon: layers, color: blue }

inputs:
  working-directory:
    description: The directory whose overlays and apps are reviewed.
    default: .
  since:
    description: The branch, tag or commit to compare with. By default, the base of the pull request or the push.
  new-only:
    description: Whether `check` reports only the findings that the change brought.
    default: "true"
  check:
    description: Whether to run `cmgen check`.
    default: "true"
  test:
    description: Whether to run `cmgen test`. With `auto`, it runs if the repository has a snapshot.
    default: auto
  diff:
    description: Whether to run `cmgen diff`.
    default: "true"
  flags:
    description: Flags for all three commands, such as `--enable-helm`. Spaces separate them, and quotes have no meaning.
  check-flags:
    description: More flags for `cmgen check`.
  test-flags:
    description: More flags for `cmgen test`.
  version:
    description: The release to download if no cmgen is on PATH, such as `v1.2.3`. By default, the action's own.

outputs:
  comment-file:
    description: The path of a Markdown file for a comment on the pull request.
    value: ${{ steps.review.outputs.comment-file }}
  changed:
    description: It is `true` if `cmgen diff` found a difference, or could not compare something.
    value: ${{ steps.review.outputs.changed }}
  since:
    description: The commit that was compared with. It is empty if there was none.
    value: ${{ steps.review.outputs.since }}

# Every value reaches the scripts through the environment, so that no text becomes a part of a command.
runs:
  using: composite
  steps:
    - name: Install cmgen
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
        INPUT_VERSION: ${{ inputs.version }}
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
    - name: Review
      id: review
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_NEW_ONLY: ${{ inputs.new-only }}
        INPUT_CHECK: ${{ inputs.check }}
        INPUT_TEST: ${{ inputs.test }}
        INPUT_DIFF: ${{ inputs.diff }}
        INPUT_FLAGS: ${{ inputs.flags }}
        INPUT_CHECK_FLAGS: ${{ inputs.check-flags }}
        INPUT_TEST_FLAGS: ${{ inputs.test-flags }}
      run: bash "$GITHUB_ACTION_PATH/action/review.sh"
