# A tag is released only if the bot passes. The bot, packs and thresholds come from fillproof.config.yaml.
name: release

on:
  push:
    tags: ["v*"]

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
      # Exits 1 on a failure and 3 if nothing was proved. Failures are annotated on their scenario's line.
      - run: npx --no fillproof run
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('fillproof-out/summary.md') != '' }}
        run: cat fillproof-out/summary.md >> "$GITHUB_STEP_SUMMARY"
      # Holds report.html, junit.xml, and report.json, which can be the next release's baseline.
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: fillproof
          path: fillproof-out

  release:
    needs: gate
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
