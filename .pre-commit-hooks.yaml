- id: cancellint
  name: cancellint
  description: Find cancellation and timeout misuse in Go programs.
  language: golang
  entry: cancellint
  types_or: [go, go-mod]
  # A change in one package can cause a finding in another, and Go's cache skips the rest.
  pass_filenames: false
