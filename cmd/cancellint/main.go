// Command cancellint reports cancellation and timeout misuse in Go programs.
// It runs by itself, and as a tool for go vet -vettool. See "cancellint -h".
package main

import (
	"os"

	"github.com/cancellint/cancellint/internal/command/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
