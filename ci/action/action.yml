name: bootgate
description: Run a Kubernetes deploy, and fail the job if it broke, lost a step or got slower

inputs:
  deploy:
    description: The command that deploys. It is recorded. Without it, the cluster is collected as it is now
    default: ""
  name:
    description: Which history the run belongs to. Each kind of deploy needs its own. It is the workflow's file, the job's id and its matrix unless given
    default: ""
  flags:
    description: Any flags of `bootgate gate`, as you would type them in a shell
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
    description: The name of the artifact with the recording and the reports. It is made from `name`, or the job's id and its matrix, unless given
    default: ""

runs:
  using: composite
  steps:
    - name: Install bootgate
      id: start
      shell: bash
      env:
        RELEASES: ${{ github.server_url }}/${{ github.action_repository }}/releases/download
        NAME: ${{ inputs.name }}
        MATRIX: ${{ toJSON(matrix) }}
        # Earlier releases kept the history under this name.
        FORMERLY: ${{ format('{0}-{1}', github.job, join(matrix.*, '-')) }}
      run: |
        if ! command -v bootgate; then
          version=$(sed -n 's/^version = "\(.*\)"$/\1/p' "$GITHUB_ACTION_PATH/../../Cargo.toml" | head -n 1)
          "$GITHUB_ACTION_PATH/../install.sh" "$RELEASES/v$version" "$RUNNER_TEMP/bootgate"
          echo "$RUNNER_TEMP/bootgate" >> "$GITHUB_PATH"
        fi
        # It fits in a file's name, and is never taken for a baseline.
        plain() {
          word=$(printf %s "$1" | tr -c 'A-Za-z0-9._-' - | sed -E 's/\.(ya?ml)$/-\1/')
          [ ${#word} -le 200 ] || word=${word:0:180}-$(printf %s "$1" | cksum | cut -d ' ' -f 1)
          printf %s "$word"
        }
        if [ -n "$NAME" ]; then
          job=$(plain "${NAME%-}")
          name=$job formerly=''
        else
          # A job's id is its own only within its workflow, and a matrix's values may be objects.
          values=$(jq -r '[.. | scalars] | join("-")' <<< "$MATRIX")
          job=$(plain "$GITHUB_JOB${values:+-$values}") workflow=${GITHUB_WORKFLOW_REF%%@*}
          name=${workflow##*/}/$job formerly=$(plain "${FORMERLY%-}")
        fi
        printf '%s\n' "job=$job" "name=$name" "formerly=$formerly" >> "$GITHUB_OUTPUT"
        # A second deploy in the same job must not meet the first one's files.
        rm -rf bootgate-report

    - name: Read the commits' messages
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        GH_REPO: ${{ github.repository }}
      run: |
        "$GITHUB_ACTION_PATH/../messages.sh" > "$RUNNER_TEMP/bootgate-messages"

    - name: Deploy, and check the deploy
      shell: bash
      env:
        NAME: ${{ inputs.baseline || steps.start.outputs.name }}
        FORMERLY: ${{ inputs.baseline == '' && steps.start.outputs.formerly || '' }}
        DEPLOY: ${{ inputs.deploy }}
        RUN: ${{ inputs.run }}
        FLAGS: ${{ inputs.flags }}
        RECORD_FLAGS: ${{ inputs.record-flags }}
        SCENARIO: ${{ inputs.scenario }}
        STARTED_AT: ${{ inputs.started-at }}
        RETRY: ${{ inputs.retry }}
        CONFIRM: ${{ inputs.confirm }}
        KEEP: ${{ inputs.baseline == '' && inputs.deploy-failed != 'true' && !github.event.pull_request && github.ref_name == (github.event.repository.default_branch || github.ref_name) }}
        PROPOSE: ${{ inputs.propose == 'true' && inputs.baseline != '' && inputs.deploy-failed != 'true' }}
        REPORT_ONLY: ${{ inputs.report-only }}
        ALLOW_INCONCLUSIVE: ${{ inputs.allow-inconclusive }}
      run: |
        eval "set -- $(printf %s "$FLAGS" | tr '\n' ' ')"
        flags=("$@")
        eval "set -- $(printf %s "$RECORD_FLAGS" | tr '\n' ' ')"
        record_flags=("$@")
        set -- "$NAME" --accept-from "$RUNNER_TEMP/bootgate-messages" ${FORMERLY:+--formerly "$FORMERLY"} \
          ${SCENARIO:+--scenario "$SCENARIO"} ${STARTED_AT:+--started-at "$STARTED_AT"} \
          ${RETRY:+--retry "$RETRY"} ${CONFIRM:+--confirm "$CONFIRM"}
        [ "$KEEP" != true ] || set -- "$@" --keep
        [ "$PROPOSE" != true ] || set -- "$@" --propose
        [ "$REPORT_ONLY" != true ] || set -- "$@" --report-only
        [ "$ALLOW_INCONCLUSIVE" != true ] || set -- "$@" --allow-inconclusive
        if [ -z "$RUN" ] && [ -n "$DEPLOY" ]; then
          # With exec, the signal that cancels the job reaches the deploy.
          exec bootgate gate "$@" "${record_flags[@]}" "${flags[@]}" -- bash -eo pipefail -c "$DEPLOY"
        elif [ -z "$RUN" ]; then
          RUN=bootgate-report/$GITHUB_JOB-$GITHUB_RUN_NUMBER.$GITHUB_RUN_ATTEMPT
          # The gate says what is lacking.
          bootgate collect "$RUN" "${record_flags[@]}" || true
        else
          # They are for the retry.
          set -- "$@" "${record_flags[@]}"
        fi
        exec bootgate gate "$@" "${flags[@]}" --run "$RUN"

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
        name: ${{ inputs.artifact || format('bootgate-{0}', steps.start.outputs.job) }}
        path: bootgate-report
        # A job that is run again makes the same artifact again.
        overwrite: true

    - name: Open a pull request for the proposed baseline
      if: ${{ !cancelled() && hashFiles('bootgate-report/proposal.md') != '' }}
      continue-on-error: true
      shell: bash
      env:
        BASE: ${{ github.ref_name }}
        GH_TOKEN: ${{ inputs.token }}
        GH_REPO: ${{ github.repository }}
      run: |
        # GitHub takes 65,536 characters in a pull request's description.
        body=$RUNNER_TEMP/bootgate-proposal.md
        head -c 60000 bootgate-report/proposal.md > "$body"
        # `gh pr edit` would need the scope read:org, and would find merged requests too.
        pulls='repos/{owner}/{repo}/pulls'
        open_one() { gh api "$pulls?state=open&head=$GITHUB_REPOSITORY_OWNER:bootgate-baseline" --jq '.[0].number // empty'; }
        # Another job of the matrix may open it first.
        if [ -n "$(open_one)" ] || ! gh api --silent "$pulls" -f head=bootgate-baseline -f base="$BASE" \
          -f title="Update the deploy's baselines" -F "body=@$body"; then
          gh api --silent --method PATCH "$pulls/$(open_one)" -F "body=@$body"
        fi
