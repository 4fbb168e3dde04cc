// This program is what "golangci-lint custom" makes from .custom-gcl.yml:
// golangci-lint with the plugin linked in. That command needs to reach GitHub.
//
// The underscore in its path keeps it out of ./..., which would have every
// linter analyse all of golangci-lint.
package main

import (
	"log"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"

	_ "github.com/cancellint/cancellint/golangci"
)

func main() {
	if err := commands.Execute(commands.BuildInfo{GoVersion: runtime.Version()}); err != nil {
		log.Fatal(err)
	}
}
