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
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  speed:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: apt-get update -qq && apt-get install -y -qq valgrind
      - run: pip install -e ".[bench,tour]"
      - name: Benchmarks
        run: python -m bench --json bench.json
      - name: Regression gate
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
        # A first push, or a forced one, has no earlier revision to compare with.
        run: |
          git cat-file -e "$BASE^{commit}" || BASE=HEAD
          python -m bench.gate "$BASE" --json gate.json
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: speed
          path: |
            bench.json
            gate.json
