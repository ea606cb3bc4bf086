# Include this in .gitlab-ci.yml, and copy gate.sh and propose.sh to your ci/ folder.
# The jobs' image needs bootgate, git, kubectl and whatever your deploy does.
#
# Start with BOOTGATE_REPORT_ONLY. Each push to the default branch adds a run to a merge request; merge it at ten,
# and turn that off. Exit status 3 means that a log is absent or cut off. It fails the job, and the report says how to
# mend the collection. To make it a warning meanwhile, add `allow_failure: {exit_codes: [3]}`.
variables:
  BASELINE: baselines/ci.yaml
  BOOTGATE_REPORT_ONLY: "true"

deploy:
  stage: test
  script:
    - ./deploy.sh
    # The gate says what is lacking.
    - bootgate collect logs || true
    - ci/gate.sh logs "$BASELINE" bootgate-report
  artifacts:
    when: always
    paths: [bootgate-report/]
    reports:
      junit: bootgate-report/junit.xml

propose-baseline:
  stage: deploy
  needs: [deploy]
  resource_group: bootgate-baseline
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    # BOOTGATE_TOKEN is a protected, masked variable: a project access token that may write to the repository.
    - git remote set-url origin "https://bootgate:$BOOTGATE_TOKEN@$CI_SERVER_FQDN/$CI_PROJECT_PATH.git"
    - ci/propose.sh bootgate-report/timeline.json "$BASELINE" --push-option merge_request.create
