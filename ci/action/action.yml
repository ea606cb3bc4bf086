name: bootgate
description: Run a Kubernetes deploy, and fail the job if it broke, lost a step or got slower

inputs:
  deploy:
    description: The command that deploys. It is recorded. Without it, the cluster is collected as it is now
    default: ""
  name:
    description: Which history the run belongs to. Each kind of deploy needs its own. It is the job's id and its matrix unless given
    default: ""
  flags:
    description: Any flags of `bootgate check`, as you would type them in a shell
    default: ""
  record-flags:
    description: Any flags of `bootgate record`, such as --scope and --wait, or with no `deploy` of `bootgate collect`
    default: ""
  run:
    description: Logs that you have saved yourself, in place of `deploy`. They are not uploaded
    default: ""
  baseline:
    description: The path of a reviewed baseline, to be used in place of the history
    default: ""
  scenario:
    description: The scenario's path in the repository, if there is one
    default: ""
  started-at:
    description: When the deploy began, in seconds since 1970, if it is not recorded
    default: ""
  retry:
    description: A command that deploys a new cluster. A run that is only slow then fails only if that one is slow too
    default: ""
  confirm:
    description: With "previous", such a run fails only if the last run in the history was slow too. For the main branch
    default: ""
  deploy-failed:
    description: Whether your own deploy step failed. The run is then judged, but not kept
    default: "false"
  report-only:
    description: Publish the reports, and let no verdict fail the job
    default: "false"
  allow-inconclusive:
    description: Pass when the run lacks something. It is better to mend what it lacks
    default: "false"
  comment:
    description: Put the verdict in a comment on the pull request
    default: "true"
  propose:
    description: Propose the baseline with the history's new runs, in a pull request. For the main branch only
    default: "false"
  token:
    description: For reading a pull request's commits, and for the proposal. A pull request that is opened with the default token starts no checks
    default: ${{ github.token }}
  artifact:
    description: The name of the artifact with the recording and the reports. It is made from `name` unless given
    default: ""

runs:
  using: composite
  steps:
    - name: Install bootgate
      id: start
      shell: bash
      env:
        RELEASES: ${{ github.server_url }}/${{ github.action_repository }}/releases/download
        NAME: ${{ inputs.name || format('{0}-{1}', github.job, join(matrix.*, '-')) }}
      run: |
        if ! command -v bootgate; then
          version=$(sed -n 's/^version = "\(.*\)"$/\1/p' "$GITHUB_ACTION_PATH/../../Cargo.toml" | head -n 1)
          "$GITHUB_ACTION_PATH/../install.sh" "$RELEASES/v$version" "$RUNNER_TEMP/bootgate"
          echo "$RUNNER_TEMP/bootgate" >> "$GITHUB_PATH"
        fi
        name=$(printf %s "${NAME%-}" | tr -c 'A-Za-z0-9._-' -)
        # A second deploy in the same job must not meet the first one's files.
        rm -rf bootgate-report
        echo "name=$name" >> "$GITHUB_OUTPUT"
        echo "run=bootgate-report/$name-$GITHUB_RUN_NUMBER.$GITHUB_RUN_ATTEMPT" >> "$GITHUB_OUTPUT"

    - name: Deploy
      if: inputs.run == ''
      shell: bash
      env:
        RUN: ${{ steps.start.outputs.run }}
        DEPLOY: ${{ inputs.deploy }}
        FLAGS: ${{ inputs.record-flags }}
        SCENARIO: ${{ inputs.scenario }}
      run: |
        eval "set -- $(printf %s "$FLAGS" | tr '\n' ' ')"
        if [ -z "$DEPLOY" ]; then
          # The gate says what is lacking.
          bootgate collect "$RUN" "$@" || true
        else
          # With exec, the signal that cancels the job reaches the deploy.
          exec bootgate record "$RUN" ${SCENARIO:+--scenario "$SCENARIO"} "$@" -- bash -eo pipefail -c "$DEPLOY"
        fi

    - name: Check the deploy
      if: ${{ !cancelled() && steps.start.outcome == 'success' }}
      shell: bash
      env:
        RUN: ${{ inputs.run || steps.start.outputs.run }}
        AGAINST: ${{ inputs.baseline || steps.start.outputs.name }}
        FLAGS: ${{ inputs.flags }}
        SCENARIO: ${{ inputs.scenario }}
        STARTED_AT: ${{ inputs.started-at }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        GH_TOKEN: ${{ inputs.token }}
        GH_REPO: ${{ github.repository }}
        BOOTGATE_KEEP: ${{ inputs.baseline == '' && inputs.deploy-failed != 'true' && !github.event.pull_request && github.ref_name == (github.event.repository.default_branch || github.ref_name) }}
        BOOTGATE_MESSAGES: ${{ runner.temp }}/bootgate-messages
        BOOTGATE_RETRY: ${{ inputs.retry }}
        BOOTGATE_CONFIRM: ${{ inputs.confirm }}
        BOOTGATE_REPORT_ONLY: ${{ inputs.report-only }}
        BOOTGATE_ALLOW_INCONCLUSIVE: ${{ inputs.allow-inconclusive }}
      run: |
        # The checkout has one commit, and a squash merge may keep none of the pull request's messages.
        {
          jq -r '.commits[]?.message' "$GITHUB_EVENT_PATH" || true
          for number in ${PULL_REQUEST:-$(gh api "repos/{owner}/{repo}/commits/$GITHUB_SHA/pulls" --jq '.[] | select(.merged_at) | .number' || true)}; do
            gh api --paginate "repos/{owner}/{repo}/pulls/$number/commits" --jq '.[].commit.message' || true
          done
        } > "$BOOTGATE_MESSAGES"
        eval "set -- $(printf %s "$FLAGS" | tr '\n' ' ')"
        "$GITHUB_ACTION_PATH/../gate.sh" "$RUN" "$AGAINST" bootgate-report \
          ${SCENARIO:+--scenario "$SCENARIO"} ${STARTED_AT:+--started-at "$STARTED_AT"} "$@"

    - name: Show the verdict
      if: ${{ !cancelled() && hashFiles('bootgate-report/report.md') != '' }}
      shell: bash
      env:
        # The token of a pull request from a fork cannot comment.
        PULL_REQUEST: ${{ inputs.comment == 'true' && github.event.pull_request.head.repo.full_name == github.repository && github.event.pull_request.number || '' }}
        BOOTGATE_NAME: ${{ steps.start.outputs.name }}
        GH_TOKEN: ${{ github.token }}
        GH_REPO: ${{ github.repository }}
      run: |
        cat bootgate-report/report.md >> "$GITHUB_STEP_SUMMARY"
        cat bootgate-report/annotations.txt
        [ -z "$PULL_REQUEST" ] || "$GITHUB_ACTION_PATH/../comment.sh" bootgate-report "$PULL_REQUEST" ||
          echo "::warning title=bootgate::The verdict could not be posted. Give the job the permission pull-requests: write."

    - name: Keep the recording and the reports
      if: ${{ always() && steps.start.outcome == 'success' }}
      continue-on-error: true
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact || format('bootgate-{0}', steps.start.outputs.name) }}
        path: bootgate-report
        # A job that is run again makes the same artifact again.
        overwrite: true

    - name: Propose the baseline
      if: ${{ !cancelled() && inputs.propose == 'true' }}
      continue-on-error: true
      shell: bash
      env:
        BASELINE: ${{ inputs.baseline }}
        BOOTGATE_DEPLOY_FAILED: ${{ inputs.deploy-failed }}
        BOOTGATE_SUMMARY: ${{ runner.temp }}/bootgate-${{ steps.start.outputs.name }}.md
        BASE: ${{ github.ref_name }}
        GH_TOKEN: ${{ inputs.token }}
        GH_REPO: ${{ github.repository }}
      run: |
        "$GITHUB_ACTION_PATH/../propose.sh" bootgate-report/timeline.json "$BASELINE"
        [ -e "$BOOTGATE_SUMMARY" ] || exit 0
        # `gh pr edit` would need the scope read:org, and would find merged requests too.
        pulls='repos/{owner}/{repo}/pulls'
        open_one() { gh api "$pulls?state=open&head=$GITHUB_REPOSITORY_OWNER:bootgate-baseline" --jq '.[0].number // empty'; }
        # Another job of the matrix may open it first.
        if [ -n "$(open_one)" ] || ! gh api --silent "$pulls" -f head=bootgate-baseline -f base="$BASE" \
          -f title="Update the deploy's baselines" -F "body=@$BOOTGATE_SUMMARY"; then
          gh api --silent --method PATCH "$pulls/$(open_one)" -F "body=@$BOOTGATE_SUMMARY"
        fi
