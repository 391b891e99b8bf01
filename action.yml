name: gcadvise
description: Compares JVM garbage-collection logs with a baseline, comments on the pull request and gates the build.
branding: {icon: activity, color: green}

inputs:
  logs:
    description: GC logs, directories or archives. One path or pattern on each line.
    required: true
  baseline:
    description: Logs or saved JSON reports to compare with. One path or pattern on each line.
  flags:
    description: The JVM options of the run.
  work:
    description: How much work each run did, such as its number of requests.
  baseline-work:
    description: The same for the baseline. A saved report remembers its own.
  fail-on:
    description: Any of critical, warning and regression, separated by spaces or commas.
  max-pause:
    description: The pause budget, such as 200ms.
  min-throughput:
    description: The throughput budget, such as 98%.
  config:
    description: A gcadvise configuration file.
  comment:
    description: Whether to comment on the pull request.
    default: "true"
  comment-key:
    description: Names the comment, so that each job of a matrix can keep its own.
    default: report
  token:
    description: The token for the comment. It needs write access to pull requests.
    default: ${{ github.token }}

outputs:
  result:
    description: passed, failed (a gate failed or could not be evaluated) or error (no report was written).
    value: ${{ steps.analyze.outputs.result }}
  html-report:
    description: The path of the HTML report.
    value: ${{ steps.analyze.outputs.html-report }}
  json-report:
    description: The path of the JSON report, which can be the baseline of a later run.
    value: ${{ steps.analyze.outputs.json-report }}
  junit-report:
    description: The path of the gates' results as JUnit XML.
    value: ${{ steps.analyze.outputs.junit-report }}

# Inputs reach scripts only through env, so that no input is ever read as shell code.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.13"
        update-environment: false

    - id: install
      name: Install gcadvise
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        home=$(mktemp -d "$RUNNER_TEMP/gcadvise-venv.XXXXXX")
        "$PYTHON" -m venv "$home"
        scripts="$home/bin"
        [ -d "$scripts" ] || scripts="$home/Scripts"
        "$scripts/python" -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "command=$scripts/gcadvise" >> "$GITHUB_OUTPUT"

    - id: analyze
      name: Analyse the GC logs
      shell: bash
      env:
        GCADVISE: ${{ steps.install.outputs.command }}
        LOGS: ${{ inputs.logs }}
        BASELINE: ${{ inputs.baseline }}
        FLAGS: ${{ inputs.flags }}
        WORK: ${{ inputs.work }}
        BASELINE_WORK: ${{ inputs.baseline-work }}
        FAIL_ON: ${{ inputs.fail-on }}
        MAX_PAUSE: ${{ inputs.max-pause }}
        MIN_THROUGHPUT: ${{ inputs.min-throughput }}
        CONFIG: ${{ inputs.config }}
      run: |
        reports=$(mktemp -d "$RUNNER_TEMP/gcadvise.XXXXXX")
        arguments=(--format comment -o "$reports/gc-report.html" -o "$reports/gc-report.json" -o "$reports/gc-report.xml")
        add() { [ -z "$2" ] || arguments+=("$1=$2"); }
        add --flags "$FLAGS"
        add --work "$WORK"
        add --baseline-work "$BASELINE_WORK"
        add --max-pause "$MAX_PAUSE"
        add --min-throughput "$MIN_THROUGHPUT"
        add --config "$CONFIG"
        for gate in ${FAIL_ON//,/ }; do add --fail-on "$gate"; done
        IFS=$'\r\n' # paths may hold spaces
        for path in $BASELINE; do add --baseline "$path"; done
        arguments+=(--)
        for path in $LOGS; do arguments+=("$path"); done

        result=passed
        "$GCADVISE" "${arguments[@]}" > "$reports/comment.md" || result=failed
        if [ -s "$reports/comment.md" ]; then
          {
            echo "html-report=$reports/gc-report.html"
            echo "json-report=$reports/gc-report.json"
            echo "junit-report=$reports/gc-report.xml"
          } >> "$GITHUB_OUTPUT"
        else
          # This replaces the last comment, which would otherwise pass for the result of this commit.
          result=error
          echo "### ❔ gcadvise wrote no report. The job's log says why." > "$reports/comment.md"
        fi
        cat "$reports/comment.md" >> "$GITHUB_STEP_SUMMARY"
        printf '%s\n' "result=$result" "comment=$reports/comment.md" >> "$GITHUB_OUTPUT"

    - id: comment
      name: Comment on the pull request
      if: inputs.comment == 'true' && github.event.pull_request
      shell: bash
      env:
        GCADVISE: ${{ steps.install.outputs.command }}
        COMMENT: ${{ steps.analyze.outputs.comment }}
        KEY: ${{ inputs.comment-key }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: |
        "$GCADVISE" post --strict --to github --key="$KEY" "$COMMENT" ||
          echo "::warning title=gcadvise::The comment was not posted. The job's summary has the report."

    - id: gate
      name: Apply the gates
      shell: bash
      env:
        RESULT: ${{ steps.analyze.outputs.result }}
      run: |
        case "$RESULT" in
          passed) ;;
          failed) echo "::error title=gcadvise::A gate did not pass. The job's summary says why."; exit 1 ;;
          *) echo "::error title=gcadvise::No report was written."; exit 2 ;;
        esac
