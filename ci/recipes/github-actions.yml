# Copy this to .github/workflows/, and put the owner of bootgate's repository in the `uses` line.
#
# Start with `report-only: true`. Each push to main adds a run to a pull request; merge it at ten, and turn that off.
# Exit status 3 means that a log is absent or cut off. It fails the job, and the summary says how to mend the
# collection. `allow-inconclusive: true` lets it pass meanwhile.
name: deploy

on:
  pull_request:
  push:
    branches: [main]

concurrency: deploy-${{ github.ref }}

jobs:
  deploy:
    runs-on: ubuntu-latest
    # To propose the baseline. The repository's settings must let Actions create pull requests too.
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4

      - name: Deploy
        run: |
          kind create cluster --wait 5m
          ./deploy.sh

      - name: Collect the logs, check them and publish the reports
        uses: OWNER/bootgate/ci/action@main
        with:
          baseline: baselines/ci.yaml
          report-only: true
          propose: ${{ github.ref == 'refs/heads/main' }}
