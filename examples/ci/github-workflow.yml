# Copy this to .github/workflows/, and verify-change to .github/. Then make the job "approved-change" a
# required check. It runs from the base branch and never checks out the pull request, so a change
# cannot rewrite its own check.
name: Cordon
on:
  pull_request_target:
    types: [opened, synchronize, reopened, edited]
permissions:
  contents: read
jobs:
  approved-change:
    # People's own branches skip the job, which counts as passing.
    if: startsWith(github.head_ref, 'agent/')
    runs-on: [self-hosted, cordon] # A runner with cordon on its PATH, which can reach the server.
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: |
          git fetch --no-tags origin "$COMMIT"
          .github/verify-change "origin/$BASE" "$COMMIT"
        env:
          BASE: ${{ github.base_ref }}
          COMMIT: ${{ github.event.pull_request.head.sha }}
          CORDON_URL: ${{ vars.CORDON_URL }}
          CORDON_KEYS: ${{ vars.CORDON_KEYS }}
          CORDON_TOKEN: ${{ secrets.CORDON_AUDITOR_TOKEN }}
