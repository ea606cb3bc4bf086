name: bootgate
description: Fail a job whose Kubernetes bootstrap got slower or lost a step

inputs:
  baseline:
    description: The baseline's path in the repository
    required: true
  run:
    description: The deploy's logs. If not given, they are collected with kubectl from the current context
    default: ""
  started-at:
    description: When the deploy began, in seconds since 1970
    default: ""
  report-only:
    description: Publish the reports and fail nothing. Start with this, until the baseline has ten runs
    default: "false"
  allow-inconclusive:
    description: Pass on exit status 3, which means that a log is absent or cut off. It is better to mend the collection
    default: "false"
  propose:
    description: Propose the baseline with this run added, in a pull request. For the main branch only
    default: "false"
  artifact:
    description: The name of the artifact with the timeline and the reports. Each job of a matrix needs its own
    default: bootgate

runs:
  using: composite
  steps:
    - name: Install bootgate
      shell: bash
      run: command -v bootgate || cargo install --locked --path "$GITHUB_ACTION_PATH/../.."

    - name: Collect the logs
      if: inputs.run == ''
      shell: bash
      # The gate says what is lacking.
      run: bootgate collect "$RUNNER_TEMP/bootgate-logs" || true

    - name: Check the bootstrap
      shell: bash
      env:
        RUN: ${{ inputs.run }}
        BASELINE: ${{ inputs.baseline }}
        STARTED_AT: ${{ inputs.started-at }}
        BOOTGATE_REPORT_ONLY: ${{ inputs.report-only }}
        BOOTGATE_ALLOW_INCONCLUSIVE: ${{ inputs.allow-inconclusive }}
      run: >-
        "$GITHUB_ACTION_PATH/../gate.sh" "${RUN:-$RUNNER_TEMP/bootgate-logs}" "$BASELINE" bootgate-report
        ${STARTED_AT:+--started-at "$STARTED_AT"}

    - name: Show the verdict
      if: ${{ !cancelled() && hashFiles('bootgate-report/report.md') != '' }}
      shell: bash
      run: |
        cat bootgate-report/report.md >> "$GITHUB_STEP_SUMMARY"
        cat bootgate-report/annotations.txt

    - name: Keep the timeline and the reports
      if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: bootgate-report

    - name: Propose the baseline
      if: inputs.propose == 'true'
      shell: bash
      env:
        BASELINE: ${{ inputs.baseline }}
        GH_TOKEN: ${{ github.token }}
      run: |
        "$GITHUB_ACTION_PATH/../propose.sh" bootgate-report/timeline.json "$BASELINE"
        if [ "$(git rev-parse HEAD)" != "$GITHUB_SHA" ] && [ -z "$(gh pr list --head bootgate-baseline)" ]; then
          gh pr create --head bootgate-baseline --title "Update the bootstrap's baseline" \
            --body "The comment at the top of $BASELINE sums it up."
        fi
