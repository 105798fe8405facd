name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          path: crdfix
          persist-credentials: false
      # Real CRDs belong to other projects. Without them, .ci/run leaves the real servers out, and says so.
      - if: vars.CORPUS_REPOSITORY != ''
        uses: actions/checkout@v5
        with:
          repository: ${{ vars.CORPUS_REPOSITORY }}
          path: real
          persist-credentials: false
      - if: vars.CORPUS_REPOSITORY != ''
        run: echo "CRDFIX_CORPUS=$PWD/real/corpus" >>"$GITHUB_ENV"
      - run: rustup toolchain install 1.95.0 --profile default && rustup default 1.95.0
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - uses: mamba-org/setup-micromamba@v2
      - run: crdfix/.ci/run
