package main

import (
	"os"
	"path/filepath"
	"testing"
)

func moduleNamed(name string) string { return "module example.com/" + name + "\n\ngo 1.26\n" }

// newTree is newProject with no go.mod at the top.
func newTree(t *testing.T, content files) *project {
	p := &project{T: t, dir: t.TempDir(), env: []string{"GOPROXY=off"}}
	p.write(content)
	return p
}

func TestEveryModuleIsCovered(t *testing.T) {
	const root, deep, sub = "a.go:6 uncancelled", "x/deep/d.go:6 uncancelled", "x/sub/s.go:6 uncancelled"
	for name, work := range map[string]files{
		"no workspace": {},
		"all listed":   {"go.work": "go 1.26\nuse .\nuse ./x/sub\nuse ./x/deep\n"},
		"one unlisted": {"go.work": "go 1.26\nuse .\nuse ./x/sub\n"},
		"top unlisted": {"go.work": "go 1.26\nuse ./x/sub\nuse ./x/deep\n"},
		"nested":       {"x/go.work": "go 1.26\nuse ./sub\nuse ./deep\n"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, files{
				"a.go":         leaky("m"),
				"x/sub/go.mod": moduleNamed("sub"), "x/sub/s.go": leaky("sub"),
				"x/deep/go.mod": moduleNamed("deep"), "x/deep/d.go": leaky("deep"),
				"tools/go.mod": moduleNamed("tools"), "tools/tools.go": "//go:build tools\n\npackage tools\n",
				"fence/go.mod": "",
			})
			p.write(work)
			p.lint().reports(root, deep, sub)
			p.with("GOWORK=off").lint("-test=false").reports(root, deep, sub)
			p.in("x").lint().reports("deep/d.go:6 uncancelled", "sub/s.go:6 uncancelled")
			p.lint("-C", "x/deep").reports("d.go:6 uncancelled")
			p.lint("-exclude", "deep").reports(root, sub)

			p.lint("-write-baseline", "known").exits(0)
			p.lint("-baseline", "known").reports()
			p.lint("-C", "x/sub", "-baseline", p.path("known")).reports()

			p.lint("-diff").exits(1).prints("+++ b/x/sub/s.go")
			p.lint("-fix").exits(0)
			p.holds("a.go", sound("m"))
			p.holds("x/sub/s.go", sound("sub"))
			p.holds("x/deep/d.go", sound("deep"))
		})
	}
}

func TestFoldersThatHoldNoModulesOfTheUsers(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod + "ignore node_modules\nignore ./out\n", "a.go": leaky("m")})
	for _, dir := range []string{"testdata", "x/vendor", ".hidden", "_old", "legacy", "web/node_modules", "out", "modcache", "x/out"} {
		p.write(files{dir + "/sub/go.mod": moduleNamed("sub"), dir + "/sub/s.go": leaky("sub")})
	}
	p.with("GOMODCACHE="+p.path("modcache")).lint("-exclude", "legacy").reports("a.go:6 uncancelled", "x/out/sub/s.go:6 uncancelled")
	p.in("testdata").lint().reports("sub/s.go:6 uncancelled")
}

func TestWorkspaceModuleOutsideTheDirectory(t *testing.T) {
	p := newTree(t, files{
		"top/go.work":  "go 1.26\nuse ./m\nuse ../dep\n",
		"top/m/go.mod": goMod, "top/m/a.go": importing(leaky("m"), "example.com/dep"),
		"dep/go.mod": moduleNamed("dep"), "dep/d.go": leaky("dep"),
	})
	p.in("top").lint().reports("../dep/d.go:6 uncancelled", "m/a.go:6 uncancelled")
}

func TestModulesThatReplaceEachOther(t *testing.T) {
	p := newTree(t, nil)
	var want []string
	requires := ""
	for _, name := range []string{"e", "d", "c", "b", "a"} { // each is first met as an import
		program := unseen(leaky(name))
		if len(want) > 0 {
			program = importing(program, "example.com/"+want[0][:1])
		}
		p.write(files{name + "/go.mod": moduleNamed(name) + requires, name + "/p.go": program})
		requires += "require example.com/" + name + " v1.0.0\nreplace example.com/" + name + " => ../" + name + "\n"
		want = append([]string{name + "/p.go:6 uncancelled"}, want...)
	}
	p.lint().reports(want...)
}

func TestBaselineTellsModulesOfOnePathApart(t *testing.T) {
	p := newTree(t, files{"a/go.mod": goMod, "a/p.go": leaky("m"), "b/go.mod": goMod, "b/p.go": sound("m")})
	p.lint("-write-baseline", "known").exits(0)
	p.write(files{"a/p.go": sound("m"), "b/p.go": leaky("m")})
	p.lint("-baseline", "known").reports("b/p.go:6 uncancelled")
}

func TestBrokenModuleCostsOnlyItself(t *testing.T) {
	for name, c := range map[string]struct{ file, text, cause string }{
		"syntax":      {"go.mod", "modul bad\n", filepath.FromSlash("bad/go.mod:1")},
		"no name":     {"go.mod", "go 1.26\n", "module"},
		"newer Go":    {"go.mod", "module bad\ngo 1.999\n", "1.999"},
		"type":        {"b.go", "package bad\nvar n int = missing\n", filepath.FromSlash("bad/b.go:2")},
		"requirement": {"go.mod", "module bad\ngo 1.26\nrequire example.com/gone v1.0.0\n", "example.com/gone"},
	} {
		for _, inWorkspace := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				p := newTree(t, files{
					"bad/go.mod": moduleNamed("bad"), "bad/b.go": "package bad\n",
					"good/go.mod": goMod, "good/g.go": leaky("m"),
					"lib/go.mod": moduleNamed("lib"), "lib/l.go": "package lib\n",
				}).with("GOTOOLCHAIN=local")
				if inWorkspace {
					p.write(files{"go.work": "go 1.26\nuse ./bad\nuse ./good\nuse ./lib\n", "good/g.go": importing(leaky("m"), "example.com/lib")})
				}
				if name == "requirement" {
					p.write(files{"bad/b.go": "package bad\nimport _ \"example.com/gone\"\n"})
				}
				p.write(files{"bad/" + c.file: c.text})
				p.lint().exits(2).says(c.cause).lists("good/g.go:6 uncancelled")
				p.lint("-exclude", "bad").reports("good/g.go:6 uncancelled")
			})
		}
	}
}

func TestBrokenWorkspaceCostsNoFinding(t *testing.T) {
	p := newTree(t, files{"go.work": "go 1.26\nuse ./m\nuse ./gone\n", "m/go.mod": goMod, "m/a.go": leaky("m")})
	p.lint().exits(2).says("go.work lists gone").lists("m/a.go:6 uncancelled")
	p.write(files{"go.work": "go 1.26\nuze ./m\n"})
	p.lint().exits(2).says("go.work:2").lists("m/a.go:6 uncancelled")
}

func TestPatternKeepsItsMeaning(t *testing.T) {
	const advice = "with no pattern: cancellint"
	p := newProject(t, files{"a.go": leaky("m"), "sub/go.mod": moduleNamed("sub"), "sub/s.go": leaky("sub")})
	p.lint("./...").reports("a.go:6 uncancelled")
	p.lint("./sub/...").exits(2).says(advice + " -C sub\n")
	p.lint("./sub").exits(2).says(advice + " -C sub\n")

	p.write(files{"go.work": "go 1.26\nuse .\n"})
	p.in("sub").lint("./...").exits(2).says(advice + "\n")

	p.must(os.Remove(p.path("go.mod")))
	p.write(files{"go.work": "go 1.26\nuse ./sub\n"})
	p.lint("./...").exits(2).says(advice + "\n")
	p.must(os.Remove(p.path("go.work")))
	p.lint("./...").exits(2).says(advice + "\n")
}

func TestModulesSwitchedOff(t *testing.T) {
	p := newTree(t, files{"src/m/a.go": leaky("m")})
	p.with("GO111MODULE=off", "GOPATH="+p.dir).in("src/m").lint().reports("a.go:6 uncancelled")
}
