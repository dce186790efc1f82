name: fillproof

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: npm ci
      # python: - uses: actions/setup-python@v7
      # python:   with:
      # python:     python-version: "3.12"
      # python: # Add what your bot imports, but not MetaTrader5: fillproof stands in for it.
      # python: - run: pip install numpy
      - run: npx --no fillproof run
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('fillproof-out/summary.md') != '' }}
        run: cat fillproof-out/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: fillproof
          path: fillproof-out
