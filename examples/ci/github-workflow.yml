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
      - uses: actions/checkout@v7

      - id: test
        run: |
          ./load-test.sh
          echo "requests=$(cat requests.txt)" >> "$GITHUB_OUTPUT"

      # There are none before the first push to main, or after a week without a run. The comment then says so.
      - name: Fetch the latest reports of main
        uses: actions/cache/restore@v6
        with:
          path: gc-history
          key: gc-history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: gc-history-

      - id: gc
        uses: ./ # in your repository: OWNER/gcadvise@COMMIT
        with:
          logs: logs
          work: ${{ steps.test.outputs.requests }}
          baseline: ${{ github.event_name == 'pull_request' && 'gc-history' || '' }}
          fail-on: ${{ github.event_name == 'pull_request' && 'critical regression' || '' }}
          # gate: orders   # if logs/ also holds JVMs that should not decide, such as the load generator

      - if: ${{ !cancelled() && steps.gc.outputs.html-report }}
        uses: actions/upload-artifact@v7
        with:
          name: gc-report
          path: ${{ steps.gc.outputs.html-report }}

      - name: Add this report to the last ten
        if: github.event_name == 'push'
        env:
          REPORT: ${{ steps.gc.outputs.json-report }}
        run: |
          mkdir -p gc-history
          cp "$REPORT" "gc-history/$GITHUB_RUN_NUMBER.json"
          cd gc-history
          printf '%s\n' *.json | sort -rn | tail -n +11 | xargs rm -f

      - if: github.event_name == 'push'
        uses: actions/cache/save@v6
        with:
          path: gc-history
          key: gc-history-${{ github.run_id }}-${{ github.run_attempt }}
