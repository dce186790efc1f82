# Each night, four machines share one search with a new seed, and go on from the last night's corpus.
# The bot comes from fillproof.config.yaml.
name: search

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  explore:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: npm ci
      - uses: actions/cache/restore@v5
        with:
          path: fillproof-out/corpus.json
          key: fillproof-corpus-${{ github.run_id }}
          restore-keys: fillproof-corpus-
      # The verdict is the merge's. A shard that writes no report fails at the upload, and again in the merge.
      - run: npx --no fillproof explore --runs 100000 --seed "$GITHUB_RUN_ID" --shard "$SHARD" --corpus fillproof-out
        continue-on-error: true
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: fillproof-out/report.json
          if-no-files-found: error
          overwrite: true

  merge:
    needs: explore
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: npm ci
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - run: npx --no fillproof merge shards/*
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() && hashFiles('fillproof-out/corpus.json') != '' }}
        with:
          path: fillproof-out/corpus.json
          key: fillproof-corpus-${{ github.run_id }}
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('fillproof-out/summary.md') != '' }}
        run: cat fillproof-out/summary.md >> "$GITHUB_STEP_SUMMARY"
      # Holds the reports, and each shrunk failure under failures/.
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: fillproof
          path: fillproof-out
          overwrite: true
