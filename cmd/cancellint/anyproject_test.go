package main

import (
	"os"
	"runtime"
	"strings"
	"testing"
)

func TestSameOutputForCRLFAndBOM(t *testing.T) {
	want := newProject(t, files{"a.go": leaky("m")}).lint().stdout
	newProject(t, files{"a.go": asOnWindows(leaky("m"))}).lint().reports("a.go:6 uncancelled").prints(want)
}

func TestOddPaths(t *testing.T) {
	root := "/naïve, 50%d (old)"
	if runtime.GOOS != "windows" {
		root += `/C:\work` // nothing may take a path apart at a colon
	}
	p := newProjectIn(t, t.TempDir()+root, files{awkward: leaky("m"), "a_test.go": "package m\n"})
	p.lint().reports(awkward + ":6 uncancelled").prints(discard)
	p.lint("-test=false").reports(awkward + ":6 uncancelled")
	p.vet().vetReports(awkward + ":6 uncancelled")
	p.lint("-fix").exits(0)
	p.holds(awkward, sound("m"))
}

func TestSymlinkedRoot(t *testing.T) {
	target := newProject(t, files{"a/a.go": leaky("a"), "a/a_test.go": "package a\n\nvar n int = missing\n"})
	outside := &project{T: t, dir: t.TempDir()}
	outside.must(os.Symlink(target.dir, outside.path("link")))
	outside.in("link").lint("-test=false").reports("a/a.go:6 uncancelled")
	outside.lint("-test=false", "-C", "link").reports("a/a.go:6 uncancelled")
}

func TestRenamedAndDotImports(t *testing.T) {
	importedAs := func(name, qualifier string) string {
		return strings.ReplaceAll(edit(leaky("p"), "import", "import "+name), "context.", qualifier)
	}
	p := newProject(t, files{"dot/p.go": importedAs(".", ""), "renamed/p.go": importedAs("c", "c.")})
	p.lint().reports("dot/p.go:6 uncancelled", "renamed/p.go:6 uncancelled")
}

func TestKindsOfFunction(t *testing.T) {
	p := newProject(t, files{
		"generic.go":  header("m") + leakyFunc("Generic[T any]"),
		"iterator.go": header("m") + edit(edit(leakyFunc("Range"), discard, "for range func(func() bool) {} { "+discard), "(ctx))", "(ctx)) }; return nil"),
		"variable.go": header("m") + edit(leakyFunc(""), "func", "var Variable = func"),
	})
	p.lint().reports("generic.go:6 uncancelled", "iterator.go:6 uncancelled", "variable.go:6 uncancelled")
}

func TestOldGoVersion(t *testing.T) {
	p := newProject(t, files{"go.mod": "module example.com/m\n\ngo 1.13\n", "a.go": leaky("m")})
	p.lint().reports("a.go:6 uncancelled")
	p.lint("-fix").exits(0)
}

func TestVendoring(t *testing.T) {
	p := newProject(t, files{
		"go.mod":     goMod + "require example.com/dep v1.0.0\nreplace example.com/dep => ./dep\n",
		"a.go":       importing(leaky("m"), "example.com/dep"),
		"dep/go.mod": "module example.com/dep\n",
		"dep/dep.go": leaky("dep"),
	})
	p.run("go", "mod", "vendor").exits(0)
	p.must(os.RemoveAll(p.path("dep")))
	p.lint().reports("a.go:6 uncancelled")
	p.vet().vetReports("a.go:6 uncancelled")
	p.lint("-fix", "example.com/dep").reports("vendor/example.com/dep/dep.go:6 uncancelled")
}

func TestWorkspace(t *testing.T) {
	p := &project{T: t, dir: t.TempDir()}
	p.write(files{
		"go.work":    "go 1.26\n\nuse ./m\nuse ./dep\n",
		"m/go.mod":   goMod,
		"m/a.go":     importing(leaky("m"), "example.com/dep"),
		"dep/go.mod": "module example.com/dep\n",
		"dep/dep.go": leaky("dep"),
	})
	p.in("m").lint().reports("a.go:6 uncancelled")
	p.lint("work").reports("dep/dep.go:6 uncancelled", "m/a.go:6 uncancelled")
	p.lint().reports("dep/dep.go:6 uncancelled", "m/a.go:6 uncancelled")
	p.lint("./dep/...").reports("dep/dep.go:6 uncancelled")
}

func TestTagsAndGOFLAGS(t *testing.T) {
	p := newProject(t, files{"doc.go": "package m\n", "a.go": "//go:build one && two\n\n" + leaky("m")})
	p.lint().reports()
	p.lint("-tags", "one,two").reports("a.go:8 uncancelled")
	p.lint("-tags", "one, two").reports("a.go:8 uncancelled")
	p.with("GOFLAGS=-mod=mod -count=1 -tags=one,two").lint().reports("a.go:8 uncancelled")
	p.with("GOFLAGS=-json -v -tags=one,two").lint().exits(1).lists("a.go:8 uncancelled")
}

func TestAnotherGOOS(t *testing.T) {
	p := newProject(t, files{"a_windows.go": leaky("m"), "other.go": "//go:build !windows\n\n" + leaky("m")})
	p.with("GOOS=windows").lint().reports("a_windows.go:6 uncancelled")
}

func TestCgo(t *testing.T) {
	program := edit(leaky("m"), "\nimport", "\n// static int one(void) { return 1; }\nimport \"C\"\nimport") + "\nvar One = C.one()\n"
	p := newProject(t, files{"a.go": program})
	if p.run("go", "env", "CGO_ENABLED").stdout != "1\n" {
		t.Skip("no C compiler")
	}
	p.lint("-fix").reports("a.go:8 uncancelled").prints("8 | " + discard)
	p.holds("a.go", program)
	p.vet().vetReports("a.go:8 uncancelled")
	p.write(files{"a.go": edit(program, discard, discard+" //nolint:cancellint")})
	p.lint().reports()
}

func TestLineDirectives(t *testing.T) {
	from := func(place string) string { return edit(leaky("p"), "\t"+discard, "//line "+place+"\n\t"+discard) }
	p := newProject(t, files{
		"a/p.go":      from("source.y:2"),
		"a/source.y":  "%%\nthe user's own text\n",
		"gone/p.go":   from("gone.y:70:3"),
		"window/p.go": from(`C:\work\source.y:40`),
	})
	p.lint("./a", "./gone").reports("a/source.y:2 uncancelled", "gone/gone.y:70 uncancelled").prints("2 | the user's own text")
	p.lint("./window").exits(1).prints(`C:\work\source.y:40:`)
	p.sarif(1)
}
