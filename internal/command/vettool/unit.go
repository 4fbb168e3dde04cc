package vettool

import (
	"encoding/json"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/cancellint/cancellint/internal/engine/catalog"
	"github.com/cancellint/cancellint/internal/finding/record"
)

// A unit is the package that go vet has described in a file.
type unit struct {
	unitchecker.Config
	file string
}

func readUnit(file string) (*unit, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	u := &unit{file: file}
	if err := json.Unmarshal(data, &u.Config); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if u.Module == nil { // before Go 1.27
		var old struct{ ModulePath, ModuleVersion string }
		if err = json.Unmarshal(data, &old); old.ModulePath != "" {
			u.Module = &analysis.Module{Path: old.ModulePath, Version: old.ModuleVersion, GoVersion: u.GoVersion}
		}
	}
	return u, err
}

func (u *unit) origin() string {
	var module string
	if u.Module != nil {
		module = u.Module.Path
	}
	return record.Origin(u.ImportPath, module, u.inGOROOT())
}

func (u *unit) inGOROOT() bool { return u.isUnder(filepath.Join(os.Getenv("GOROOT"), "src")) }

func (u *unit) isFrom(origins []string) bool {
	return slices.Contains(origins, u.origin()) || slices.Contains(origins, record.Local) && u.isLocal()
}

// isLocal is also true of a module that a replace directive finds in a directory,
// since that has the same entries in the cache when it is the main module.
func (u *unit) isLocal() bool {
	if u.Module == nil || u.inGOROOT() {
		return false
	}
	vendored := strings.HasSuffix(filepath.ToSlash(u.Dir), "/vendor/"+u.ImportPath)
	return !vendored && !u.isUnder(os.Getenv("GOMODCACHE"))
}

func (u *unit) inMainModule() bool { return u.isLocal() && u.Module.Version == "" }

func (u *unit) isUnder(dir string) bool {
	rel, err := filepath.Rel(dir, u.Dir)
	return err == nil && filepath.IsLocal(rel)
}

// lacksItsTests reports whether the package has tests of its own in this build, and this is a copy without them.
func (u *unit) lacksItsTests() bool {
	if slices.ContainsFunc(u.GoFiles, isTest) {
		return false
	}
	entries, _ := os.ReadDir(u.Dir) // with an overlay, it need not exist
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		name := filepath.Join(u.Dir, e.Name())
		switch {
		case !isTest(name), slices.Contains(u.IgnoredFiles, name):
			return false
		case strings.HasPrefix(e.Name(), "."), strings.HasPrefix(e.Name(), "_"):
			return false
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.PackageClauseOnly)
		return err == nil && !strings.HasSuffix(file.Name.Name, "_test")
	})
}

// saveAloud changes the configuration, since unitchecker keeps findings
// and an analyzer's errors to itself if only facts are wanted.
func (u *unit) saveAloud() error {
	u.VetxOnly = false
	data, err := json.Marshal(u.Config)
	if err != nil {
		return err
	}
	return os.WriteFile(u.file, data, 0o666)
}

// holdsOnlyMessages reads the heads of the files, up to the first that shows other code.
func (u *unit) holdsOnlyMessages() bool {
	return !slices.ContainsFunc(u.GoFiles, func(name string) bool {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly|parser.ParseComments)
		return err != nil || !catalog.HoldsOnlyMessages(file)
	})
}

// skip answers for a package that has no facts: one of the standard library, which is modelled, or one of messages.
func (u *unit) skip(forCommand bool) error {
	if forCommand || vetxHoldsOnlyFacts() {
		return os.WriteFile(u.VetxOutput, nil, 0o666)
	}
	// Its importers read its types from the same file, so they must be checked.
	unitchecker.Run(u.file, []*analysis.Analyzer{{
		Name:      "types",
		FactTypes: engine.FactTypes, // an import that was vetted by name may have some
		Run:       func(*analysis.Pass) (any, error) { return nil, nil },
	}})
	return nil
}

// vetxHoldsOnlyFacts reports whether the binary's x/tools is known to take types from the compiler.
func vetxHoldsOnlyFacts() bool {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return false
	}
	for _, dep := range info.Deps {
		if dep.Path == "golang.org/x/tools" {
			return dep.Replace == nil && semver.IsValid(dep.Version) && semver.Compare(dep.Version, "v0.49.0") <= 0
		}
	}
	return false
}
