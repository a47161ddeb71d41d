#!/usr/bin/env bash
# Puts a cmgen on PATH: the one that is there, a release's binary, or one compiled from the action's own source.
set -euo pipefail

if command -v cmgen >/dev/null; then
  exit 0
fi

prefix=$(mktemp -d "$RUNNER_TEMP/cmgen.XXXXXX")
release=${INPUT_VERSION:-${ACTION_REF:-}}
case $RUNNER_OS-$RUNNER_ARCH in
  Linux-X64) target=x86_64-unknown-linux-musl ;;
  Linux-ARM64) target=aarch64-unknown-linux-musl ;;
  macOS-X64) target=x86_64-apple-darwin ;;
  macOS-ARM64) target=aarch64-apple-darwin ;;
  *) target= ;;
esac

if [[ $release =~ ^v[0-9]+\.[0-9]+\.[0-9]+[0-9A-Za-z.-]*$ && -n $target && -n ${ACTION_REPOSITORY:-} ]]; then
  cd "$prefix"
  assets=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$release
  archive=cmgen-$target.tar.gz
  curl --fail --silent --show-error --location --retry 3 --remote-name-all "$assets/$archive" "$assets/SHA256SUMS"
  checksum=(shasum -a 256)
  if command -v sha256sum >/dev/null; then
    checksum=(sha256sum)
  fi
  if ! grep -qxF "$("${checksum[@]}" "$archive")" SHA256SUMS; then
    echo "::error::The download of $archive does not have the checksum that the release lists."
    exit 1
  fi
  tar -xzf "$archive"
  echo "$prefix/cmgen-$target" >>"$GITHUB_PATH"
elif [[ -n ${INPUT_VERSION:-} ]]; then
  echo "::error::There is no such release for this runner. Write 'version' as v1.2.3, or leave it out to compile cmgen."
  exit 1
else
  # The checkout may have a toolchain file or a cargo configuration of its own.
  cd "$GITHUB_ACTION_PATH"
  cargo install --quiet --locked --no-default-features --path . --root "$prefix"
  echo "$prefix/bin" >>"$GITHUB_PATH"
fi
