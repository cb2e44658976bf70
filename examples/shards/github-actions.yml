# Copy to .github/workflows/. Set the variable HOLDFAST_ARCHIVE to the address of your copy of the
# release archive (.tar.gz).
name: Explore
on: workflow_dispatch
permissions:
  contents: read
env:
  HOLDFAST_ARCHIVE: ${{ vars.HOLDFAST_ARCHIVE }}
  INSTALL: |
    mkdir "$RUNNER_TEMP/holdfast"
    curl -fsSL "$HOLDFAST_ARCHIVE" | tar -xz --strip-components=1 -C "$RUNNER_TEMP/holdfast"
    echo "$RUNNER_TEMP/holdfast" >>"$GITHUB_PATH"

jobs:
  explore:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17 }
      - run: bash -euo pipefail -c "$INSTALL"
      - run: holdfast explore --steps 20000 --shard ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: .holdfast/shards
          include-hidden-files: true

  merge:
    needs: explore
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17 }
      - run: bash -euo pipefail -c "$INSTALL"
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: ${{ runner.temp }}/shards
      - run: |
          holdfast merge "$RUNNER_TEMP/shards"
          git add -- ':(glob)**/src/test/**'
          git diff --cached --binary >tests.patch
      - uses: actions/upload-artifact@v4
        with: { name: tests, path: tests.patch }
