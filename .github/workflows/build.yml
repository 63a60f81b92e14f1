name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: npm run format:check && npm run lint && npm run typecheck

      - name: Test on Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -q
          sudo apt-get install -y -q bubblewrap zsh fish
          xvfb-run -a npm test
        env:
          SKILLBAR_TEST_PACKAGES: 1
      - name: Test on macOS
        if: runner.os == 'macOS'
        run: npm test
      # Most tests make their tools as sh scripts, which Windows cannot start.
      - name: Test on Windows
        if: runner.os == 'Windows'
        run: |
          npx vitest run test/main test/shared test/core/catalog/schema test/core/catalog/shipped-data
          node out/cli/skillbar.cjs health
