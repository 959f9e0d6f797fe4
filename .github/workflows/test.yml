name: Test

on:
  pull_request:
  workflow_dispatch:
  workflow_call:
    inputs:
      release:
        description: Test the release build of the site, which is the one that is published
        type: boolean
        default: false
      systems:
        description: The runners to test on, as a JSON list
        type: string

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: ${{ fromJSON(inputs.systems || '["ubuntu-latest", "macos-latest", "windows-latest"]') }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: npm test -- ${{ inputs.release && '--release' || '' }}
