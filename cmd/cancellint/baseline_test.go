package main

import (
	"os"
	"strings"
	"testing"
)

func TestBaselineReportsOnlyWhatIsNew(t *testing.T) {
	p := newProject(t, files{"a.go": leaky("m"), "b/b.go": leaky("b")})
	p.lint("-write-baseline", "known").exits(0).says("2 findings").lists()
	p.lint("-baseline", "known").reports()
	p.in("b").lint("-baseline", "../known").reports()

	moved := edit(leakyFunc("Leak"), discard, "\n\t\t"+discard+" // to do")
	p.write(files{"a.go": header("m") + leakyFunc("Fresh") + moved})
	p.lint("-baseline", "known").reports("a.go:6 uncancelled")

	p.write(files{"known": asOnWindows(p.read("known")), "b/b.go": asOnWindows(leaky("b"))})
	p.lint("-baseline", "known").reports("a.go:6 uncancelled")
}

func TestBaselineCountsRepeats(t *testing.T) {
	p := newProject(t, files{"a.go": leaky("m")})
	p.lint("-write-baseline", "known").exits(0)
	p.write(files{"a.go": edit(leaky("m"), "return", "if work(ctx) != nil {\n"+discard+"\nreturn work(ctx)\n}\nreturn")})
	p.lint("-baseline", "known").reports("a.go:8 uncancelled")
}

// When two branches each add the file, both sides of the conflict can have the header.
func TestJoinedBaselines(t *testing.T) {
	p := newProject(t, files{"a/a.go": leaky("a"), "b/b.go": leaky("b")})
	p.lint("-write-baseline", "ours", "./a").exits(0)
	p.lint("-write-baseline", "theirs", "./b").exits(0)
	p.write(files{"known": p.read("ours") + p.read("theirs")})
	p.lint("-baseline", "known").reports()
}

// A baseline survives a reworded message because it holds none.
func TestBaselineFormat(t *testing.T) {
	p := newProject(t, files{"a.go": header("m") + "type T[E any] int\n" + leakyFunc("Z") + leakyFunc("(*T[E]) M")})
	p.lint("-write-baseline", "known").exits(0)
	const want = `{"format":"cancellint baseline","version":2}
{"file":"example.com/m/a.go","function":"T.M","rule":"uncancelled","code":"ctx,_:=context.WithTimeout(parent,1e9)","within":"e3b0c442","twin":1,"above":"-","below":"1f575cc9"}
{"file":"example.com/m/a.go","function":"Z","rule":"uncancelled","code":"ctx,_:=context.WithTimeout(parent,1e9)","within":"e3b0c442","twin":1,"above":"-","below":"1f575cc9"}
`
	if got := p.read("known"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestFileArgumentsShareTheBaseline(t *testing.T) {
	p := newProject(t, files{"x/y/a.go": leaky("y")})
	p.lint("-write-baseline", "by-package").exits(0)
	p.lint("-write-baseline", "by-file", "x/y/a.go").exits(0)
	p.holds("by-file", p.read("by-package"))
	p.lint("-baseline", "by-package", "x/y/a.go").reports()
	p.in("x/y").lint("-baseline", "../../by-package", "a.go").reports()
}

// The baselines in testdata/version1 are as the release that wrote version 1 left them. Never write them again.
func TestBaselineOfVersion1(t *testing.T) {
	p := newProject(t, nil)
	p.must(os.CopyFS(p.dir, os.DirFS("testdata/version1")))
	if r := p.lint(); len(findingsIn(r.stdout)) != strings.Count(p.read("known"), `"rule"`) {
		r.errorf("want a finding for each line of the baseline")
	}
	p.lint("-baseline", "known").reports()
	p.lint("-baseline", "known", "a.go").reports()
	p.lint("-baseline", "known-by-file", "a.go").reports()
	p.lint("-format", "sarif").prints(`"cancellint/v1": "64c409c109b3195b85ca4231530ddbdd:2"`)

	old := p.read("known")
	p.lint("-write-baseline", "known").exits(0)
	p.write(files{"merged": old + p.read("known"), "old": old})
	p.lint("-baseline", "merged").reports()

	const third = "if work(parent) != nil {\nctx, _ := context.WithTimeout(parent, time.Hour)\nreturn work(ctx)\n}\n"
	p.write(files{"a.go": edit(p.read("a.go"), "if slow {", third+"if slow {")})
	p.lint("-baseline", "merged").reports("a.go:12 uncancelled")
	if r := p.lint("-baseline", "old"); len(findingsIn(r.stdout)) != 1 {
		r.errorf("want one of the three copies")
	}
}

func TestOnlyABaselineIsReplaced(t *testing.T) {
	p := newProject(t, files{"a.go": leaky("m"), "dir/x": ""})
	for _, text := range []string{"# Notes\n", "# Notes\n" + noFindings, `{"version":1}`} {
		p.write(files{"known": text})
		p.lint("-write-baseline", "known").exits(2).says("known is not a baseline")
		p.holds("known", text)
	}
	p.lint("-write-baseline", "dir").exits(2).says("dir is not a regular file")
	for _, text := range []string{"", "\n", asOnWindows(noFindings), noFindings + "{dama", "<<<<<<< HEAD\n" + noFindings} {
		p.write(files{"known": text})
		p.lint("-write-baseline", "known").exits(0)
		p.lint("-baseline", "known").reports()
	}
}

const noFindings = `{"format":"cancellint baseline","version":2}` + "\n"

func TestFailedRunWritesNoBaseline(t *testing.T) {
	p := newProject(t, files{"a.go": leaky("m"), "bad/bad.go": "package bad\n\nvar n int = missing\n", "known": noFindings})
	p.lint("-write-baseline", "known").exits(2).says("known was not written")
	if got := p.read("known"); got != noFindings {
		t.Errorf("the baseline became %q", got)
	}
	p.lint("-write-baseline", "gone/known", ".").exits(2).says("cannot write gone/known")
}

func TestForgottenBaselineNameWritesNothing(t *testing.T) {
	p := newProject(t, files{"a.go": leaky("m")})
	for _, next := range []string{"a.go", "./...", "-strict"} {
		p.lint("-write-baseline", next).exits(2).says("name of the file to write", next)
	}
	p.holds("a.go", leaky("m"))
	p.holdsOnly("a.go", "go.mod")
}

func TestBaselineIsReplacedWhole(t *testing.T) {
	p := newProject(t, files{"a.go": leaky("m"), "known": noFindings})
	p.must(os.Link(p.path("known"), p.path("reader")))
	p.lint("-write-baseline", "known").exits(0)
	if got := p.read("reader"); got != noFindings {
		t.Errorf("the old file was written to, and holds %q", got)
	}
	p.holdsOnly("a.go", "go.mod", "known", "reader")
}

func TestBadBaseline(t *testing.T) {
	p := newProject(t, files{"a.go": leaky("m")})
	p.lint("-baseline", "known").exits(2).says("known")
	p.lint("-write-baseline", "known").exits(0)
	good := p.read("known")
	for text, cause := range map[string]string{
		"":                      "empty",
		good[:len(good)-9]:      "line 2 is damaged",
		good + "<<<<<<< HEAD\n": "merge conflict",
		"\xff\xfe" + strings.Join(strings.Split(good, ""), "\x00"): "UTF-8",
		edit(good, `"version":2`, `"version":3`):                   "upgrade cancellint",
	} {
		p.write(files{"known": text})
		p.lint("-baseline", "known").exits(2).says("known", cause).lists()
	}
}
