package govet

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestCompileNamesTheFilesThatFail(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.work":         "go 1.26\nuse .\n",
		"go.mod":          "module m\ngo 1.26\n",
		"good/a.go":       "package good\n",
		"bad/a.go":        "package bad\n",
		"importer/a.go":   "package importer\n",
		"clash/a.go":      "package clash\n",
		"clash/a_test.go": "package clash\nvar x int\n",
		"tagged/a.go":     "package tagged\n",
		"tagged/b.go":     "//go:build never\n\npackage tagged\n",
		"unlisted/go.mod": "module unlisted\ngo 1.26\n",
		"unlisted/a.go":   "package unlisted\n",
	} {
		name = filepath.Join(dir, name)
		os.MkdirAll(filepath.Dir(name), 0o777)
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	in := func(name string) string { return filepath.Join(dir, name) }
	failed, err := Compile(t.Context(), Request{Tests: true, Overlay: map[string][]byte{
		in("good/a.go"):     []byte("package good\nvar x int\n"),
		in("bad/a.go"):      []byte("package bad\nfunc f() int {}\n"),
		in("importer/a.go"): []byte("package importer\nimport _ \"m/bad\"\n"),
		in("clash/a.go"):    []byte("package clash\nvar x int\n"),
		in("tagged/b.go"):   []byte("//go:build never\n\npackage tagged\n"),
		in("unlisted/a.go"): []byte("package unlisted\nvar x int\n"),
	}})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{in("bad/a.go"), in("clash/a.go"), in("importer/a.go"), in("tagged/b.go")}
	if !slices.Equal(slices.Sorted(maps.Keys(failed)), want) {
		t.Errorf("failed: %v\nwant: %v", failed, want)
	}
}
