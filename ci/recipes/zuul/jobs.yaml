# Copy this to zuul.d/, and run.yaml to playbooks/bootgate/.
# The node needs bootgate, kubectl and whatever your deploy does. deploy.sh must make a new cluster each time.
#
# Start with bootgate_report_only. After each merge the post job offers the baseline with its run added, as an
# artifact to commit; at ten runs, turn that off. Exit status 3 means that a log is absent or cut off. It fails the
# job, and the report says how to mend the collection. bootgate_allow_inconclusive lets it pass meanwhile.
- job:
    name: deploy-with-bootgate
    # The gate is in the run phase, since a failure in post-run shows as POST_FAILURE.
    run: playbooks/bootgate/run.yaml
    vars:
      bootgate_baseline: baselines/ci.yaml
      # A scenario's path, if there is one. A variant of this job gives a baseline of its own.
      bootgate_scenario: ""
      bootgate_retry: true
      bootgate_report_only: true
      bootgate_allow_inconclusive: false
      bootgate_propose: false

- project:
    check:
      jobs:
        - deploy-with-bootgate
    post:
      jobs:
        - deploy-with-bootgate:
            vars:
              bootgate_propose: true
              bootgate_retry: false
