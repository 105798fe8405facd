# A tag such as v1.2.3 becomes a release with archives and wheels, and an image in the registry of the repository.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUST_VERSION: 1.95.0

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: The tag is the version in Cargo.toml
        run: grep -xF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml

  checks:
    needs: version
    uses: ./.github/workflows/ci.yml

  # Only macOS can link all six.
  archives:
    needs: checks
    runs-on: macos-15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: rustup toolchain install "$RUST_VERSION" --profile minimal && rustup default "$RUST_VERSION"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install --requirement release/requirements.txt
      - run: echo "SDKROOT=$(xcrun --show-sdk-path)" >>"$GITHUB_ENV"
      - uses: goreleaser/goreleaser-action@v6
        with:
          version: v2.11.2
          args: release --clean
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: |
            dist/crdfix_*.tar.gz
            dist/checksums.txt

  # Runs each archive on its own system before it is published.
  action:
    needs: archives
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: archives
          path: releases/${{ github.ref_name }}
      - uses: ./
        with:
          releases-url: file:///${{ github.workspace }}/releases
          target: 1.29,1.34
          paths: examples/gate/crossplane
          args: --validate --strict

  wheels:
    needs: checks
    strategy:
      matrix:
        include:
          - {runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, linux: "2_17"}
          - {runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, linux: "2_17"}
          - {runner: ubuntu-24.04, target: x86_64-unknown-linux-musl, linux: musllinux_1_2}
          - {runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, linux: musllinux_1_2}
          - {runner: macos-15-intel, target: x86_64-apple-darwin}
          - {runner: macos-15, target: aarch64-apple-darwin}
          - {runner: windows-2025, target: x86_64-pc-windows-msvc}
          - {runner: windows-11-arm, target: aarch64-pc-windows-msvc}
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: ${{ env.RUST_VERSION }}
          target: ${{ matrix.target }}
          manylinux: ${{ matrix.linux || 'auto' }}
          args: --release --out wheels
      - name: The wheel repairs a CRD
        if: ${{ !endsWith(matrix.target, '-musl') }}
        run: |
          pip install wheels/*.whl
          crdfix --target 1.29 examples/kustomize/crd.yaml | crdfix --target 1.29 --check --strict
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.target }}
          path: wheels/*.whl

  images:
    needs: checks
    strategy:
      matrix:
        include:
          - {runner: ubuntu-24.04, processor: amd64}
          - {runner: ubuntu-24.04-arm, processor: arm64}
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - env:
          PROCESSOR: ${{ matrix.processor }}
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}:$GITHUB_REF_NAME-$PROCESSOR
          docker build --build-arg "BUILDER=rust:$RUST_VERSION" --tag "$image" .
          docker run --rm --interactive --network none "$image" --target 1.29 <examples/kustomize/crd.yaml
          docker push "$image"

  publish:
    needs: [action, wheels, images]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: wheel-*
          merge-multiple: true
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - name: One tag for both images
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}:$GITHUB_REF_NAME
          docker buildx imagetools create --tag "$image" "$image-amd64" "$image-arm64"
      - name: Add the wheels, and publish the draft
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release download "$GITHUB_REF_NAME" --pattern checksums.txt
          sha256sum -- *.whl | cat checksums.txt - | sort --unique --key 2 --output checksums.txt
          gh release upload "$GITHUB_REF_NAME" --clobber ./*.whl checksums.txt
          gh release edit "$GITHUB_REF_NAME" --draft=false
