name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
        part: [binary, wheel]
        include:
          - os: ubuntu-latest
            part: site
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        if: matrix.part == 'site'
        with:
          node-version: 24
      - run: rustup default 1.95
      - run: .ci/release ${{ matrix.part }}
        shell: bash
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.part }}-${{ matrix.os }}
          path: dist
