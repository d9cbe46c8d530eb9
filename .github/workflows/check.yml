name: Check

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      # With nobody to ask, check.py never uses sudo itself.
      - name: Install the system packages
        run: |
          sudo apt-get update
          python scripts/check.py --packages | xargs sudo apt-get install -y --no-install-recommends
      - run: python scripts/check.py

  quick:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, python: "3.14" }
          - { os: windows-latest, python: "3.13" }
          - { os: macos-latest, python: "3.13" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: python scripts/check.py --quick

  # Each runs the quick tests of its own system, so that a failure on one holds back no other.
  downloads:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, os: windows-latest, container: "" }
          # A Linux download needs a C library as new as the one it was built with.
          - { system: linux, os: ubuntu-24.04, container: "python:3.13-bookworm" }
          - { system: macos, os: macos-latest, container: "" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - if: matrix.container == ''
        uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "$(python -c 'import ce_audio; print("v" + ce_audio.__version__, end="")')"
      - run: python scripts/check.py --quick
      - run: python scripts/build_download.py ${{ matrix.system }}
      - run: python scripts/check.py --downloads
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: dist/ce-audio-*
          if-no-files-found: error

  release:
    # With whichever downloads passed.
    if: ${{ !cancelled() && needs.downloads.result != 'skipped' }}
    needs: downloads
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Attach them to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --title "ce-audio $GITHUB_REF_NAME" --notes ""
