# Copy this file to .golangci.yml, or merge it into yours. It needs the
# golangci-lint that .custom-gcl.yml describes: see docs/golangci-lint.md.
version: "2"

linters:
  default: none
  enable:
    - cancellint
  settings:
    custom:
      cancellint:
        type: module
        description: Reports cancellation and timeout misuse.
        original-url: github.com/cancellint/cancellint
        settings:
          enable: [] # run only these rules; none listed means all
          disable: [] # leave out these rules
          strict: false # also report notes
          models: {} # what your own functions promise: see "cancellint explain models"

# By default golangci-lint hides issues that are many, alike or on the same line.
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
