# On a tag: builds a wheel for each system, tries it there as a student would, and attaches them all to the release.
name: Wheels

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
  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95

      - name: Build for Linux
        if: runner.os == 'Linux'
        run: scripts/wheel
      - name: Build for macOS or Windows
        if: runner.os != 'Linux'
        run: pip install maturin==1.16.0 && maturin build --release --out target/wheels

      - name: Try the three starters
        run: |
          pip install target/wheels/*.whl pytest mypy
          wardroom --version
          python -m pytest python/tests/test_starters.py python/tests/test_game.py python/tests/test_galaxy.py

      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: target/wheels/*.whl
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: wheel
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: wheel-*
          merge-multiple: true
      - name: Attach the wheels to the release
        run: |
          gh release view "$TAG" >/dev/null 2>&1 || gh release create "$TAG" --verify-tag --generate-notes
          gh release upload "$TAG" ./*.whl --clobber
