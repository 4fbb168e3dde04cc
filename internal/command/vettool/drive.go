package vettool

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"go/types"
	"os"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// drive stands in for unitchecker when the command runs go vet. It can do with less, since the only
// fact is a package's summary: it resolves no ast.Object, and does not walk the types of all imports.
// The command's flags are part of the cache key, so unitchecker never meets these files of facts.
func (u *unit) drive(a *analysis.Analyzer, forRules bool) (err error) {
	if u.Stdout != "" {
		if os.Stdout, err = os.Create(u.Stdout); err != nil {
			return err
		}
	}
	pass, err := u.load(forRules)
	if err != nil {
		return err
	}
	imported, err := u.readFacts(pass.Pkg)
	if err != nil {
		return err
	}
	pass.ImportPackageFact = func(pkg *types.Package, into analysis.Fact) bool {
		summary, ok := imported[pkg]
		if ok {
			*into.(*sketch.Summary) = *summary
		}
		return ok
	}
	var exported bytes.Buffer
	var exportErr error
	pass.ExportPackageFact = func(fact analysis.Fact) { exportErr = gob.NewEncoder(&exported).Encode(fact) }
	_, err = runAfterRequired(a, *pass)
	if err = errors.Join(err, exportErr); err != nil {
		return err
	}
	return os.WriteFile(u.VetxOutput, exported.Bytes(), 0o666)
}

func (u *unit) readFacts(pkg *types.Package) (map[*types.Package]*sketch.Summary, error) {
	facts := map[*types.Package]*sketch.Summary{}
	for _, imported := range pkg.Imports() {
		file, ok := u.PackageVetx[imported.Path()]
		if !ok {
			continue
		}
		data, err := os.ReadFile(file)
		if err == nil && len(data) > 0 {
			facts[imported] = new(sketch.Summary)
			err = gob.NewDecoder(bytes.NewReader(data)).Decode(facts[imported])
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read the facts of %s: %w", imported.Path(), err)
		}
	}
	return facts, nil
}

// runAfterRequired relies on our analyzers forming a chain, in which none is required twice.
func runAfterRequired(a *analysis.Analyzer, pass analysis.Pass) (result any, err error) {
	pass.Analyzer, pass.ResultOf = a, map[*analysis.Analyzer]any{}
	for _, required := range a.Requires {
		if pass.ResultOf[required], err = runAfterRequired(required, pass); err != nil {
			return nil, err
		}
	}
	return a.Run(&pass)
}
