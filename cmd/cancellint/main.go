// Command cancellint reports cancellation and timeout misuse in Go programs.
package main

import (
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/cancellint/cancellint/passes"
)

func main() { unitchecker.Main(passes.Analyzers()...) }
