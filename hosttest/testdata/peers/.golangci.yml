version: "2"
linters:
  default: none
  enable: [govet, contextcheck, noctx, fatcontext, rowserrcheck, gosec]
  settings:
    govet:
      disable-all: true
      enable: [lostcancel]
    gosec:
      includes: [G112, G114, G118]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
