# A tag `vX.Y.Z` drafts a release with a binary and a wheel for each platform.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, linux: "2_28" }
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl, linux: musllinux_1_2 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, linux: "2_28" }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, linux: musllinux_1_2 }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      BINARY: target/${{ matrix.target }}/dist/cmgen${{ matrix.suffix }}
      ARCHIVE: cmgen-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Build the binary and its wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: ${{ matrix.linux || 'auto' }}
          rust-toolchain: stable
          args: --profile dist --out wheels
      - name: Build the example
        run: |
          "$BINARY" build testdata/shop/overlays/production
      - name: Compare the tag with the version
        if: github.ref_type == 'tag'
        run: test "$("$BINARY" --version)" = "cmgen ${GITHUB_REF_NAME#v}"
      - name: Pack
        run: |
          mkdir "$ARCHIVE" dist
          cp -R "$BINARY" LICENSE README.md completions schema "$ARCHIVE"
          cp wheels/*.whl dist
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "dist/$ARCHIVE.zip" "$ARCHIVE"
          else
            tar -czf "dist/$ARCHIVE.tar.gz" "$ARCHIVE"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum cmgen-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes cmgen-* SHA256SUMS
