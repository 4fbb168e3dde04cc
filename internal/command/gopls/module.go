package gopls

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/mod/semver"

	"github.com/cancellint/cancellint"
)

const module = "golang.org/x/tools/gopls"

// oldest is the gopls that is built if no later one can be. It compiles only against
// the x/tools that it pins, so our own go.mod must not ask for a later one.
const oldest = "v0.23.0"

// The module's path lies under gopls's, which lets it import gopls's internal packages.
const goMod = `module ` + module + `/cancellint

go 1.26.0

require (
	github.com/cancellint/cancellint v0.0.0
	` + module + ` %s
)

replace github.com/cancellint/cancellint => ./cancellint
`

//go:embed _server/*.go
var server embed.FS

// writeModule fills dir with a module whose main package is gopls with our analyzers.
func writeModule(dir string) error {
	main, err := fs.Sub(server, "_server")
	if err != nil {
		return err
	}
	return errors.Join(os.CopyFS(dir, main), os.CopyFS(filepath.Join(dir, "cancellint"), cancellint.Source), pin(dir, oldest))
}

// pin starts go.mod afresh, since the go command adds to it what a release needs.
func pin(dir, version string) error {
	return os.WriteFile(filepath.Join(dir, "go.mod"), fmt.Appendf(nil, goMod, version), 0o666)
}

// tags chooses among the files in _server.
func tags(version string) string {
	if semver.MajorMinor(version) == "v0.23" {
		return "-tags=gopls023"
	}
	return "-tags="
}
