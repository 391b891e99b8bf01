name: gcadvise
description: Compares JVM garbage-collection logs with a baseline, comments on the pull request and gates the build.
branding: {icon: activity, color: green}

inputs:
  logs:
    description: GC logs, directories or archives. One path or pattern on each line.
    required: true
  baseline:
    description: Logs or saved JSON reports to compare with. One path or pattern on each line.
  require-baseline:
    description: Whether a missing baseline fails the regression gate. The first pull request has none.
    default: "false"
  flags:
    description: The JVM options of the run.
  flags-file:
    description: Manifests or other files with JVM options. One path or pattern on each line.
  service:
    description: Names services where the paths of the logs do not. NAME or NAME=PATTERN on each line.
  work:
    description: How much work each run did, such as its number of requests.
  baseline-work:
    description: The same for the baseline. A saved report remembers its own.
  fail-on:
    description: Any of critical, warning and regression, separated by spaces or commas.
  gate:
    description: The services that decide the gates, separated by spaces or commas. By default, all do.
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
    # Unlike those of setup-python, uv's Pythons run on any distribution and from any folder, as self-hosted runners
    # and containers need. The job's own Python stays as it is.
    - id: uv
      uses: astral-sh/setup-uv@v10.3.3
      with:
        version: latest-known
        enable-cache: false
        add-problem-matchers: false
        ignore-empty-workdir: true

    # In a container, only the variables hold paths that exist there, and the contexts do not.
    - id: install
      name: Install gcadvise
      shell: bash
      env:
        UV: ${{ steps.uv.outputs.uv-path }}
      run: |
        home=$(mktemp -d "$RUNNER_TEMP/gcadvise-venv.XXXXXX")
        cd "$home" || exit # away from the settings of the repository under test
        "$UV" venv --quiet --python 3.13 venv
        "$UV" pip install --quiet --python venv "$GITHUB_ACTION_PATH"
        scripts="$home/venv/bin"
        [ -d "$scripts" ] || scripts="$home/venv/Scripts"
        echo "command=$scripts/gcadvise" >> "$GITHUB_OUTPUT"

    - id: analyze
      name: Analyse the GC logs
      shell: bash
      env:
        GCADVISE: ${{ steps.install.outputs.command }}
        LOGS: ${{ inputs.logs }}
        BASELINE: ${{ inputs.baseline }}
        REQUIRE_BASELINE: ${{ inputs.require-baseline }}
        FLAGS: ${{ inputs.flags }}
        FLAGS_FILE: ${{ inputs.flags-file }}
        SERVICE: ${{ inputs.service }}
        WORK: ${{ inputs.work }}
        BASELINE_WORK: ${{ inputs.baseline-work }}
        FAIL_ON: ${{ inputs.fail-on }}
        GATE: ${{ inputs.gate }}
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
        [ "$REQUIRE_BASELINE" = true ] || arguments+=(--baseline-optional)
        set -f # gcadvise matches the patterns of services itself
        for level in ${FAIL_ON//,/ }; do add --fail-on "$level"; done
        for name in ${GATE//,/ }; do add --gate "$name"; done
        IFS=$'\r\n' # paths may hold spaces
        for naming in $SERVICE; do add --service "$naming"; done
        set +f
        for path in $FLAGS_FILE; do add --flags-file "$path"; done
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
