# Copy this job to .gitlab-ci.yml. Its image needs git and bootgate.
# It has no rules, so it runs in the pipelines that your project has already.
# Under Settings, CI/CD, Job token permissions, allow Git pushes, so that it can keep the history.
deploy:
  resource_group: staging # one deploy to this cluster at a time
  script:
    - name=$(printf %s "$CI_JOB_NAME" | tr -c 'A-Za-z0-9._-' -)
    - keep=; if [ "${CI_COMMIT_BRANCH:-}" = "$CI_DEFAULT_BRANCH" ]; then keep=--keep; fi
    - bootgate gate "$name" $keep -- ./deploy.sh
  artifacts:
    when: always
    paths: [bootgate-report/]
    reports:
      junit: bootgate-report/junit.xml
