# Copy this job to .gitlab-ci.yml. Its image needs git, and a release of bootgate unpacked on the PATH.
# It has no rules, so it runs in the pipelines that your project has already.
# Under Settings, CI/CD, Job token permissions, allow Git pushes, so that it can keep the history.
deploy:
  resource_group: staging # one deploy to this cluster at a time
  script:
    - name=$(printf %s "$CI_JOB_NAME" | tr -c 'A-Za-z0-9._-' -)
    - run=bootgate-report/$name-$CI_JOB_ID
    - if [ "${CI_COMMIT_BRANCH:-}" = "$CI_DEFAULT_BRANCH" ]; then export BOOTGATE_KEEP=true; fi
    - export BOOTGATE_SINCE=${CI_MERGE_REQUEST_DIFF_BASE_SHA:-$CI_COMMIT_BEFORE_SHA}
    - status=0; bootgate record "$run" -- ./deploy.sh || status=$?
    - gate.sh "$run" "$name" bootgate-report
    - exit "$status"
  artifacts:
    when: always
    paths: [bootgate-report/]
    reports:
      junit: bootgate-report/junit.xml
