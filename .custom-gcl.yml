# "golangci-lint custom", run in this directory, writes ./custom-gcl:
# a golangci-lint with cancellint in it. See docs/golangci-lint.md.
version: v2.15.0

plugins:
  - module: github.com/cancellint/cancellint
    import: github.com/cancellint/cancellint/golangci
    path: . # the checkout of cancellint
