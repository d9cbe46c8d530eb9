name: Check

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, python: "3.11", flags: "" }
          - { os: ubuntu-24.04, python: "3.14", flags: --quick }
          - { os: windows-latest, python: "3.13", flags: --quick }
          - { os: macos-latest, python: "3.13", flags: --quick }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: python scripts/check.py ${{ matrix.flags }}

  downloads:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: tests
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, os: windows-latest }
          # A Linux download needs a C library as new as the one it was built with.
          - { system: linux, os: ubuntu-22.04 }
          - { system: macos, os: macos-latest }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
          cache: pip
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "$(python -c 'import ce_audio; print("v" + ce_audio.__version__, end="")')"
      - run: python scripts/build_download.py ${{ matrix.system }}
      - run: python scripts/check.py --downloads
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/ce-audio-*
          if-no-files-found: error

  release:
    needs: downloads
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Attach them to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --title "ce-audio $GITHUB_REF_NAME" --notes ""
