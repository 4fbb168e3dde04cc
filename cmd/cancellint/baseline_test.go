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
	const want = `{"format":"cancellint baseline","version":1}
{"file":"example.com/m/a.go","function":"T.M","rule":"uncancelled","code":"ctx,_:=context.WithTimeout(parent,1e9)"}
{"file":"example.com/m/a.go","function":"Z","rule":"uncancelled","code":"ctx,_:=context.WithTimeout(parent,1e9)"}
`
	if got := p.read("known"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestFailedRunWritesNoBaseline(t *testing.T) {
	p := newProject(t, files{"a.go": leaky("m"), "bad/bad.go": "package bad\n\nvar n int = missing\n", "known": "before"})
	p.lint("-write-baseline", "known").exits(2).says("known was not written")
	if got := p.read("known"); got != "before" {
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
	p := newProject(t, files{"a.go": leaky("m"), "known": "before"})
	p.must(os.Link(p.path("known"), p.path("reader")))
	p.lint("-write-baseline", "known").exits(0)
	if got := p.read("reader"); got != "before" {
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
		edit(good, `"version":1`, `"version":2`):                   "upgrade cancellint",
	} {
		p.write(files{"known": text})
		p.lint("-baseline", "known").exits(2).says("known", cause).lists()
	}
}
