name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements*.txt
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm

      - name: Every check, with the slow tests
        if: runner.os == 'Linux'
        run: .ci/run

      # The runners have Chrome, but not on PATH.
      - name: Name the browser on macOS
        if: runner.os == 'macOS'
        run: echo 'MINES_ODDS_BROWSER=/Applications/Google Chrome.app/Contents/MacOS/Google Chrome' >> "$GITHUB_ENV"
      - name: Name the browser on Windows
        if: runner.os == 'Windows'
        run: echo 'MINES_ODDS_BROWSER=C:/Program Files/Google/Chrome/Application/chrome.exe' >> "$GITHUB_ENV"
      - name: The tests
        if: runner.os != 'Linux'
        run: |
          npm ci --no-audit --no-fund
          python run.py test
