# Copy this to .github/workflows/. Put the owner of bootgate's repository in the `uses` line.
name: deploy
on:
  pull_request:
  merge_group:
  push:
    branches: [main]
permissions:
  contents: write # to keep the history on the branch bootgate-history
  pull-requests: write # to post the verdict
jobs:
  deploy:
    runs-on: ubuntu-latest
    concurrency: {group: staging, queue: max} # one deploy to this cluster at a time, and the others wait
    steps:
      - uses: actions/checkout@v6
      # Log in to your cluster here.
      - uses: OWNER/bootgate/ci/action@v0.1.0
        with:
          deploy: ./deploy.sh
