# The linters that check cancellint's own code.
# To run cancellint inside golangci-lint, start from .golangci.example.yml.
version: "2"

run:
  allow-parallel-runners: true

linters:
  default: none
  enable:
    - govet
    - ineffassign
    - staticcheck
    - unused

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
