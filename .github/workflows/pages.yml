name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages-${{ github.ref }}

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian has the browsers and drivers that scripts/test installs; Ubuntu only has them as snaps.
    container: rust:1.96-trixie
    timeout-minutes: 90
    permissions:
      contents: read
      pages: read
    outputs:
      pages: ${{ steps.pages.outcome }}
    env:
      HEE_DATA: /tmp/hee-data
      HEE_TOOLS: /tmp/hee-tools
    steps:
      - uses: actions/checkout@v6
      - uses: actions/cache@v5
        with:
          path: |
            /tmp/hee-tools
            target
          key: hee-${{ hashFiles('Cargo.lock', 'scripts/**') }}
      - name: Prepare the container
        run: |
          rustup component add clippy rustfmt
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - name: Fetch the show's list
        run: |
          mkdir -p "$HEE_DATA"
          cargo run --locked -- fetch --out "$HEE_DATA/trivia-ja.csv"
      # This only finds the site's address. Where Pages is off, the tests still run and publishing is skipped.
      - id: pages
        if: github.event_name != 'pull_request'
        continue-on-error: true
        uses: actions/configure-pages@v6
      - name: Build and test
        run: scripts/test
        env:
          HEE_SITE_URL: ${{ steps.pages.outputs.base_url }}
      - if: steps.pages.outcome == 'success'
        uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  publish:
    if: needs.test.outputs.pages == 'success'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
