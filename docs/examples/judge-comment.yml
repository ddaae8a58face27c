# Judges each new issue comment, and writes the report to the run's summary.
name: Judge validations

on:
  issue_comment:
    types: [created, edited]

permissions: {}

jobs:
  judge:
    if: ${{ !github.event.issue.pull_request }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      - run: go install github.com/rvparse/rvparse/cmd/rvparse@latest
      # The comment is read from the event file, so none of it reaches the shell.
      # Exit 3 means that it is no validation, which does not fail the run.
      - run: rvparse report "$GITHUB_EVENT_PATH" >> "$GITHUB_STEP_SUMMARY" || [ $? -eq 3 ]
