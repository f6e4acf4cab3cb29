# Publishes the pocket app to GitHub Pages when a tag such as v1.2.0 is pushed, or when it is run by hand. See docs/pocket-code.md.
name: Pocket app

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

# A publishing that has begun is left to finish.
concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      - name: Install the one library that is not Go's
        run: npm ci --no-audit --no-fund
      - name: Build the files
        run: ./release dist web
        env:
          PEGWARDEN_VERSION: ${{ github.ref_name }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/web

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
