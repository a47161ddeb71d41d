name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # .ci/run installs the reference programs with it.
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup toolchain install stable --profile default && rustup default stable
      - run: .ci/run
