name: Install

on:
  # A new Home Assistant can break a commit that has not changed.
  schedule:
    - cron: "17 4 * * 4"
  workflow_dispatch:
  workflow_call:

permissions:
  contents: read

jobs:
  install:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        check: [package, musl, oldest, newest]
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the script clones the checkout
      - uses: astral-sh/setup-uv@v6
      - run: scripts/check-install ${{ matrix.check }}
