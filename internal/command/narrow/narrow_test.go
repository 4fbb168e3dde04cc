package narrow

import (
	"bytes"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func archiveOf(t *testing.T, path string) string {
	out, err := exec.Command("go", "list", "-export", "-f={{.Export}}", path).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(out))
}

// check type-checks source, and returns the members of its first import.
func check(t *testing.T, source string) []string {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", "package p;"+source, 0)
	if err != nil {
		t.Fatal(err)
	}
	files := []*ast.File{file}
	opener := For(files, nil, []string{"Context"})
	open := func(path string) (io.ReadCloser, error) { return opener.Open(path, archiveOf(t, path)) }
	pkg, err := (&types.Config{Importer: importer.ForCompiler(fset, "gc", open)}).Check("p", fset, files, nil)
	if err != nil {
		t.Fatal(err)
	}
	return pkg.Imports()[0].Scope().Names()
}

func TestImportHasWhatIsNamedAndNoMore(t *testing.T) {
	for source, want := range map[string][]string{
		`import "strings"; var _ = strings.NewReader("").Len()`:               {"NewReader", "Reader"},
		`import s "strings"; var _ = s.ToUpper`:                               {"ToUpper"},
		`import "math/rand/v2"; var _ = rand.N(1)`:                            {"N", "intType"},
		`import "os/signal"; var _ = signal.Notify`:                           {"Notify", "NotifyContext"},
		`import _ "strings"`:                                                  nil,
		`import ("io"; "strings"); var _ io.Reader = strings.NewReader("ab")`: {"Reader", "Writer"},
	} {
		if got := check(t, source); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", source, got, want)
		}
	}
}

func TestDotImportIsWhole(t *testing.T) {
	if got := check(t, `import . "strings"; var _ = ToUpper`); !slices.Contains(got, "ToLower") {
		t.Errorf("got only %v", got)
	}
}

func TestAnotherVersionIsLeftAlone(t *testing.T) {
	archive, err := os.ReadFile(archiveOf(t, "strings"))
	if err != nil {
		t.Fatal(err)
	}
	archive[bytes.Index(archive, []byte(start))+len(start)+len("u")]++
	before := bytes.Clone(archive)
	if shorten(archive, func(_, _ []byte) bool { return false }); !bytes.Equal(archive, before) {
		t.Error("it was changed")
	}
}
