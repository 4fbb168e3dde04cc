// This program is gopls with cancellint's analyzers added. It imports gopls's
// internal packages, so it compiles only in the module that ../module.go writes.
//
// Unlike gopls's own main, it starts no telemetry upload: its crashes are ours.
package main

import (
	"log"
	"os"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/gopls/internal/settings"
	"golang.org/x/tools/gopls/internal/version"

	"github.com/cancellint/cancellint/editor"
	"github.com/cancellint/cancellint/passes"
)

var goplsVersion string // set by the linker

func main() {
	// Editors read the version to learn what the server can do.
	version.VersionOverride = goplsVersion + "+cancellint"

	dir, err := os.Getwd()
	if err == nil {
		err = editor.ReadModels(dir)
	}
	if err != nil { // the rest of gopls must go on working
		log.Printf("cancellint: going on without your models: %v", err)
	}
	for _, a := range passes.Analyzers() {
		settings.AllAnalyzers = append(settings.AllAnalyzers, entry(a))
	}

	start()
}

// entry wraps a for gopls's list of analyzers, whose entries have no constructor.
func entry(a *analysis.Analyzer) *settings.Analyzer {
	e := new(settings.Analyzer)
	field := reflect.ValueOf(e).Elem().FieldByName("analyzer")
	if !field.IsValid() || field.Type() != reflect.TypeOf(a) {
		log.Fatalf("cannot add cancellint to gopls %s: settings.Analyzer no longer has the field analyzer *analysis.Analyzer", goplsVersion)
	}
	*(**analysis.Analyzer)(field.Addr().UnsafePointer()) = a
	return e
}
