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
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
        part: [binary, wheel]
        include:
          - os: ubuntu-latest
            part: site
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup default 1.95
      - run: .ci/release ${{ matrix.part }}
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.part }}-${{ matrix.os }}
          path: dist
