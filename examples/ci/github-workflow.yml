# Copy to .github/workflows/gc.yml. load-test.sh stands for your own test: it leaves GC logs in logs/ and
# the number of requests that it served in requests.txt.
name: GC

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write

# Two runs for one pull request would race to add the comment.
concurrency:
  group: gc-${{ github.ref }}
  cancel-in-progress: true

jobs:
  load-test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4

      - id: test
        run: |
          ./load-test.sh
          echo "requests=$(cat requests.txt)" >> "$GITHUB_OUTPUT"

      - name: Fetch the latest report of main
        id: baseline
        if: github.event_name == 'pull_request'
        uses: actions/cache/restore@v4
        with:
          path: gc-baseline.json
          key: gc-baseline-${{ github.event.pull_request.base.sha }}
          restore-keys: gc-baseline-

      - id: gc
        uses: ./ # in your repository: OWNER/gcadvise@COMMIT
        with:
          logs: logs
          work: ${{ steps.test.outputs.requests }}
          baseline: ${{ steps.baseline.outputs.cache-matched-key && 'gc-baseline.json' || '' }}
          fail-on: ${{ github.event_name == 'pull_request' && 'critical regression' || '' }}

      - if: ${{ !cancelled() && steps.gc.outputs.html-report }}
        uses: actions/upload-artifact@v4
        with:
          name: gc-report
          path: ${{ steps.gc.outputs.html-report }}

      - if: github.event_name == 'push'
        env:
          REPORT: ${{ steps.gc.outputs.json-report }}
        run: cp "$REPORT" gc-baseline.json

      - name: Keep this report as the baseline
        if: github.event_name == 'push'
        uses: actions/cache/save@v4
        with:
          path: gc-baseline.json
          key: gc-baseline-${{ github.sha }}
