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
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      # python: - uses: actions/setup-python@v5
      # python:   with:
      # python:     python-version: "3.12"
      # python: # Add what your bot imports, but not MetaTrader5: fillproof stands in for it.
      # python: - run: pip install numpy
      - run: npx --no fillproof run
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('fillproof-out/summary.md') != '' }}
        run: cat fillproof-out/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: fillproof
          path: fillproof-out
