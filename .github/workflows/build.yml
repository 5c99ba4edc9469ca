name: build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  # The other systems lack Debian's packages, so they run the tests that need none: see CONTRIBUTING.md.
  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: |
            25
            17
      - run: echo "NULLRTC_SECOND_JDK=${JAVA_HOME_25_X64:-$JAVA_HOME_25_ARM64}" >>"$GITHUB_ENV"
      - run: cargo test --locked --workspace --lib --test commands --test applying --test reports --test jars
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/test-plugins

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [linux, elsewhere]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - run: scripts/cross-build
      - run: NULLRTC_WITH_CROSS_BUILDS=1 scripts/install-plugins target/release-repository
      - run: scripts/release target/binaries/*/linux-x86_64.exe
      - uses: actions/upload-artifact@v4
        with:
          name: nullrtc-${{ github.ref_name }}
          path: |
            target/release-repository
            target/dist/*.tar.gz
