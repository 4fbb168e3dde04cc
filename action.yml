name: cancellint
description: Find cancellation and timeout misuse in Go, and show each finding on its line
inputs:
  args:
    description: Flags and packages, with spaces or line breaks between them. Quotes and globs are not expanded.
    default: ""
  working-directory:
    description: Where to run.
    default: "."
  go-version:
    description: The Go to install, which must be no older than any go.mod asks for. Leave it empty to use the one on the PATH.
    default: stable
  sarif:
    description: A file in which to save the findings as SARIF too.
    default: ""
runs:
  using: composite
  steps:
    - if: inputs.go-version != ''
      uses: actions/setup-go@v6
      with:
        go-version: ${{ inputs.go-version }}
        cache-dependency-path: "**/go.sum"
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CANCELLINT_ARGS: ${{ inputs.args }}
        CANCELLINT_SARIF: ${{ inputs.sarif }}
      run: |
        # The workspace, flags and target of the user's own build must not apply to ours.
        toolchain=$(go env GOROOT)/bin/go
        tool=$RUNNER_TEMP/cancellint$(GOOS='' go env GOEXE)
        GOWORK=off GOFLAGS=-mod=readonly GOOS='' GOARCH='' \
          "$toolchain" build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$tool" ./cmd/cancellint

        set -f
        # shellcheck disable=SC2086
        set -- $CANCELLINT_ARGS
        status=0
        "$tool" "$@" -format github || status=$?

        # The later runs come from the cache. A step shows only ten annotations of each level, so the summary lists all.
        if [ -n "$CANCELLINT_SARIF" ]; then
          "$tool" "$@" -format sarif >"$CANCELLINT_SARIF" 2>/dev/null || true
        fi
        "$tool" "$@" -format text 2>&1 | sed 's/^/    /' | head -c 1000000 >>"$GITHUB_STEP_SUMMARY" || true
        exit "$status"
