package passes

import (
	"bytes"
	"encoding/gob"
	"maps"
	"reflect"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
	driver "golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func TestFacts(t *testing.T) {
	analysistest.Run(t, testModule(t), engine, "./facts/...")
}

// summaries returns the facts of the packages and their dependencies, by import path.
func summaries(t *testing.T, pkgs []*packages.Package) map[string]*sketch.Summary {
	t.Helper()
	facts := map[string]*sketch.Summary{}
	for action := range runAnalyzers(t, []*analysis.Analyzer{engine}, pkgs, nil).All() {
		if summary := new(sketch.Summary); action.PackageFact(action.Package.Types, summary) {
			facts[action.Package.ID] = summary
		}
	}
	if len(facts) == 0 {
		t.Fatal("no package has a fact")
	}
	return facts
}

func gobOf(t *testing.T, summary *sketch.Summary) []byte {
	t.Helper()
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(summary); err != nil {
		t.Fatal(err)
	}
	return encoded.Bytes()
}

func TestStandardLibraryHasNoFacts(t *testing.T) {
	facts := summaries(t, testPackages(t))
	packages.Visit(testPackages(t), nil, func(pkg *packages.Package) {
		if pkg.Module == nil && facts[pkg.ID] != nil {
			t.Errorf("%s has a fact", pkg.ID)
		}
	})
}

func TestFactsSurviveGob(t *testing.T) {
	for path, sent := range summaries(t, testPackages(t)) {
		received := new(sketch.Summary)
		if err := gob.NewDecoder(bytes.NewReader(gobOf(t, sent))).Decode(received); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if !slices.Equal(received.Names, sent.Names) || !slices.Equal(received.Traits, sent.Traits) {
			t.Fatalf("%s: the names or traits of its functions have changed", path)
		}
		for _, name := range sent.Names {
			if !reflect.DeepEqual(received.Func(name), sent.Func(name)) {
				t.Errorf("the sketch of %s has changed", name)
			}
		}
		for _, field := range sent.Fields {
			want, _ := sent.UsersOf(field)
			if got, ok := received.UsersOf(field); !ok || !slices.Equal(got, want) {
				t.Errorf("users of %s: got %q, want %q", field, got, want)
			}
		}
	}
}

func TestFindingsAreTheSameFromDecodedFacts(t *testing.T) {
	decoded := diagnose(t, Analyzers(), testPackages(t), &driver.Options{SanityCheck: true})
	expectSameFindings(t, decoded, diagnose(t, Analyzers(), testPackages(t), nil))
}

// The go command keys its cache on the bytes of facts.
func TestFactsAreTheSameOnEveryRun(t *testing.T) {
	first := summaries(t, testPackages(t))

	// A second load gives every file other positions, and every object another address.
	reloaded, err := loadPackages()
	if err != nil {
		t.Fatal(err)
	}
	second := summaries(t, reloaded)
	if got, want := slices.Sorted(maps.Keys(second)), slices.Sorted(maps.Keys(first)); !slices.Equal(got, want) {
		t.Fatalf("packages with facts: got %q, then %q", want, got)
	}
	for path := range first {
		if !bytes.Equal(gobOf(t, first[path]), gobOf(t, second[path])) {
			t.Errorf("the fact of %s differs between runs", path)
		}
	}
}
