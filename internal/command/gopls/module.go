package gopls

import (
	_ "embed"
	"errors"
	"os"
	"path/filepath"

	"github.com/cancellint/cancellint"
)

// version is the gopls that is built. It compiles only against the x/tools that
// it pins, so our own go.mod must not ask for a later one.
const version = "v0.23.0"

// The module's path lies under gopls's, which lets it import gopls's internal packages.
const goMod = `module golang.org/x/tools/gopls/cancellint

go 1.26.0

require (
	github.com/cancellint/cancellint v0.0.0
	golang.org/x/tools/gopls ` + version + `
)

replace github.com/cancellint/cancellint => ./cancellint
`

//go:embed _server/main.go
var mainGo []byte

// writeModule fills dir with a module whose main package is gopls with our analyzers.
func writeModule(dir string) error {
	return errors.Join(
		os.CopyFS(filepath.Join(dir, "cancellint"), cancellint.Source),
		os.WriteFile(filepath.Join(dir, "go.mod"), []byte(goMod), 0o666),
		os.WriteFile(filepath.Join(dir, "main.go"), mainGo, 0o666),
	)
}
