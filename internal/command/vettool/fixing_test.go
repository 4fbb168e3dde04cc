package vettool

import (
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/command/fix"
)

func TestResultOfFixesIsTypeChecked(t *testing.T) {
	dir := t.TempDir()
	edited, other := filepath.Join(dir, "a.go"), filepath.Join(dir, "b.go")
	if err := os.WriteFile(other, []byte("package p\nvar slices int\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	u := new(unit)
	u.ImportPath, u.GoFiles = "p", []string{edited, other}
	for after, want := range map[string]string{
		`func f() int { return slices }`:                                   "",
		`import "errors"; func f(e error) bool { return errors.Is(e, e) }`: "",
		`import "errors"; func f(e error) bool { errors.Is(e, e) }`:        "missing return",
		`import "slices"; var _ = slices.Max([]int{1})`:                    "already declared",
		`func f() { l: for { break l }; l: for { break l } }`:              "already declared",
	} {
		err := u.typeCheck(types.NewPackage("p", "p"), []fix.Change{{File: edited, After: []byte("package p\n" + after)}})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", after, err, want)
		}
	}
}
