name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 40
    steps:
      - name: Install git, so that the checkout is a repository
        run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - name: Test and lint
        run: |
          git config --global --add safe.directory "$PWD"
          .ci/run
