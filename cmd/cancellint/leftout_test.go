package main

import (
	"os"
	"testing"
)

const missingEmbed = "package bad\n\nimport _ \"embed\"\n\n//go:embed dist/x\nvar s string\n"

func TestPackageThatCannotLoadCostsOnlyItself(t *testing.T) {
	imports := func(pkg, path string) string { return "package " + pkg + "\n\nimport _ \"" + path + "\"\n" }
	for name, c := range map[string]struct {
		files
		cause string
	}{
		"embed":                  {files{"bad/b.go": missingEmbed}, "dist/x"},
		"embed pattern":          {files{"bad/b.go": edit(missingEmbed, "dist/x", "../x")}, "../x"},
		"embed in a test":        {files{"bad/b_test.go": missingEmbed}, "dist/x"},
		"embed in an outer test": {files{"bad/b_test.go": edit(missingEmbed, "bad", "bad_test")}, "dist/x"},
		"embed in an import":     {files{"bad/b.go": imports("bad", "example.com/m/bad/testdata"), "bad/testdata/b.go": missingEmbed}, "dist/x"},
		"embed in a test import": {files{"bad/b_test.go": imports("bad", "example.com/m/bad/testdata"), "bad/testdata/b.go": missingEmbed}, "dist/x"},
		"import of a program":    {files{"bad/b.go": imports("bad", "example.com/m/bad/cmd"), "bad/cmd/c.go": "package main\nfunc main() {}\n"}, "is a program"},
		"internal import":        {files{"bad/b.go": imports("bad", "internal/race")}, "internal"},
		"relative import":        {files{"bad/b.go": imports("bad", "./x")}, "./x"},
		"import with no files":   {files{"bad/b.go": imports("bad", "example.com/m/bad/x"), "bad/x/x.go": "//go:build never\n\npackage x\n"}, "build constraints"},
		"cycle in a test":        {files{"bad/b_test.go": imports("bad", "example.com/m/bad/x"), "bad/x/x.go": imports("x", "example.com/m/bad")}, "import cycle"},
		"two packages":           {files{"bad/b.go": "package other\n"}, "found packages"},
		"constraint":             {files{"bad/b.go": "//go:build a &&\n\npackage bad\n"}, "go:build"},
		"go:debug":               {files{"bad/cmd/c.go": "//go:debug nonsense=1\npackage main\nfunc main() {}\n"}, "go:debug"},
		"C++ without cgo":        {files{"bad/b.cc": "\n"}, "C++"},
		"import path":            {files{"bad/a b/b.go": "package b\n"}, "a b"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, files{"bad/doc.go": "package bad\n", "good/good.go": leaky("good")}).with("GOPROXY=off")
			if name == "C++ without cgo" {
				p = p.with("CGO_ENABLED=1")
			}
			p.write(c.files)
			p.lint().exits(2).says(c.cause).lists("good/good.go:6 uncancelled")
			p.lint("-exclude", "bad").reports("good/good.go:6 uncancelled")
		})
	}
}

func TestWhatCannotBeReadCostsOnlyItself(t *testing.T) {
	for name, spoil := range map[string]func(*project){
		"link": func(p *project) { p.must(os.Symlink("nowhere.go", p.path("bad/link.go"))) },
		"directory": func(p *project) {
			p.must(os.Chmod(p.path("bad"), 0))
			p.Cleanup(func() { os.Chmod(p.path("bad"), 0o777) })
			if _, err := os.ReadDir(p.path("bad")); err == nil {
				p.Skip("this user can read anything")
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, files{
				"a.go":         leaky("m"),
				"bad/notes":    "",
				"good/good.go": leaky("good"),
				"off/off.go":   "//go:build never\n\npackage off\n",
			})
			spoil(p)
			p.lint().exits(2).says("bad").lists("a.go:6 uncancelled", "good/good.go:6 uncancelled")
			p.lint("-exclude", "bad").reports("a.go:6 uncancelled", "good/good.go:6 uncancelled")
		})
	}
}

func TestExclusionExcusesOnlyWhatItCovers(t *testing.T) {
	p := newProject(t, files{"bad/b.go": missingEmbed, "bad/doc.go": "package bad\n", "good/good.go": leaky("good")})
	p.lint("-exclude", "b.go").exits(2).says("not analysed: example.com/m/bad\n")
	p.write(files{"user/u.go": importing(sound("user"), "example.com/m/bad")})
	p.lint("-exclude", "bad").exits(2).says("dist/x", "not analysed: example.com/m/user\n").lists("good/good.go:6 uncancelled")
}

func TestBrokenPackageBesideWhatTheCacheHasSeen(t *testing.T) {
	p := newProject(t, files{
		"a/a.go":      importing(sound("a"), "example.com/m/b"),
		"b/b.go":      unseen(leaky("b")),
		"b/b_test.go": "//go:build !untested\n\npackage b\n",
		"bad/b.go":    "package bad\n\nvar n int = missing\n",
	})
	p.lint("./a").reports()
	p.lint("-tags", "untested").exits(2).says("not analysed: example.com/m/bad\n").lists("b/b.go:6 uncancelled")
}

func TestFilesThatNeedCgoAreNamed(t *testing.T) {
	withC := func(pkg string) string { return edit(leaky(pkg), "\nimport", "\nimport \"C\"\nimport") }
	p := newProject(t, files{
		"doc.go": "package m\n", "c.go": withC("m"), "tagged_test.go": "//go:build cgo\n\npackage m\n",
		"only/c.go": withC("only"), "a_plan9.go": "package m\n",
	}).with("CGO_ENABLED=0")
	p.lint().exits(0).says("leaves out c.go, tagged_test.go, only", "CGO_ENABLED=1")
	p.lint("-exclude", "c.go", "-test=false").reports()
}

func TestTagThatChangesNothingIsNamed(t *testing.T) {
	p := newProject(t, files{
		"a.go":        "package m\n",
		"tagged/t.go": asOnWindows("//go:build integration && slow\n\n" + leaky("tagged")),
	})
	p.lint("-tags", "slow,integraton").exits(0).says(`"integraton"`, "the nearest is integration")
	p.lint("-tags", "slow,integration").reports("tagged/t.go:8 uncancelled")
	p.lint("-tags", "slow").reports()
	p.write(files{
		"go.mod":      goMod + "require example.com/dep v1.0.0\nreplace example.com/dep => ./_dep\n",
		"a.go":        "package m\n\nimport _ \"example.com/dep\"\n",
		"_dep/go.mod": moduleNamed("dep"), "_dep/d.go": "package dep\n", "_dep/pure.go": "//go:build pure\n\npackage dep\n",
	})
	p.lint("-tags", "pure").reports()
}

func TestUsersOverlayIsKept(t *testing.T) {
	p := newProject(t, files{
		"a.go": sound("m"), "a_test.go": "package m\n\nvar n int = missing\n",
		"sub/go.mod": moduleNamed("sub"), "sub/s.go": sound("sub"),
		"_other/a.go": leaky("m"), "_other/s.go": leaky("sub"),
		"my overlay.json": `{"Replace": {"a.go": "_other/a.go", "sub/s.go": "_other/s.go"}}`,
	})
	p.with("GOFLAGS='-overlay=my overlay.json'").lint("-test=false").reports("_other/a.go:6 uncancelled", "_other/s.go:6 uncancelled")
	p.with("GOFLAGS=-overlay=gone.json").lint().exits(2).says("gone.json").lists()
}
