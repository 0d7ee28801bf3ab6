name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      # It brings the other Pythons, and geckodriver.
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  pythons:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.10", install: '".[test]"' }
          - { python: "3.15", install: '".[test]"' }
          - { python: "3.15t", install: '".[tour,app,bench]" hypothesis pytest-xdist' }
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: pip install -e ${{ matrix.install }}
      - run: lbfast solve ico mre gns apl
      - run: pytest

  platforms:
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-latest, windows-11-arm, macos-latest, ubuntu-24.04-arm]
        include:
          - { runner: ubuntu-latest, compiler: clang }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: matrix.compiler
        run: echo "CC=${{ matrix.compiler }}" >> "$GITHUB_ENV"
      - run: pip install -e ".[tour,app,bench]" hypothesis pytest-xdist
      - run: lbfast solve ico mre gns apl
      - run: pytest

  wheels:
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, windows-11-arm, macos-latest, macos-15-intel]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install "cibuildwheel>=4"
      - run: cibuildwheel --output-dir wheels
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.runner }}
          path: wheels/*.whl

  speed:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: apt-get update -qq && apt-get install -y -qq valgrind
      - run: pip install -e ".[bench,tour]" "Cython>=3.3" "setuptools>=77"
      - name: Benchmarks
        run: python -m bench --json bench.json
      - name: Regression gate
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
        # A first push, or a forced one, has no earlier revision to compare with.
        run: |
          git cat-file -e "$BASE^{commit}" || BASE=HEAD
          python -m bench.gate "$BASE" --json gate.json
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: speed
          path: |
            bench.json
            gate.json
