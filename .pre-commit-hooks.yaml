- id: cancellint
  name: cancellint
  description: Find cancellation and timeout misuse in Go programs.
  language: golang
  entry: cancellint
  types: [go]
  # A change in one package can cause a finding in another, and Go's cache skips the rest.
  pass_filenames: false
