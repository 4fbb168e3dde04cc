package main

import (
	"os"
	"testing"
)

func (p *project) holds(name, want string) {
	p.Helper()
	if got := p.read(name); got != want {
		p.Errorf("%s holds\n%q\nwant\n%q", name, got, want)
	}
}

func TestFix(t *testing.T) {
	const untidy = "\nvar   spaced   int\n"
	p := newProject(t, files{
		"a/a.go":      leaky("a"),
		"a/a_test.go": "package a\n",
		"crlf/a.go":   asOnWindows(leaky("a")),
		"untidy/a.go": leaky("a") + untidy,
		"twice/a.go":  leaky("a") + leakyFunc("Other"),
	})
	p.lint("-fix").exits(0).says("fixed 1 finding in a", "fixed 2 findings in twice").lists()
	p.holds("a/a.go", sound("a"))
	p.holds("crlf/a.go", asOnWindows(sound("a")))
	p.holds("untidy/a.go", sound("a")+untidy)
	p.lint("-fix").reports()
}

func TestFixPrintsWhatRemainsAtItsNewLine(t *testing.T) {
	p := newProject(t, files{"a.go": leaky("m") + "\n//cancellint:ignore\n"})
	p.lint("-fix").exits(1).lists("a.go:11 directive")
}

func TestFixTouchesOnlyWhatIsReported(t *testing.T) {
	p := newProject(t, files{"a/a.go": importing(sound("a"), "example.com/m/b"), "b/b.go": leaky("b")})
	p.lint("-write-baseline", "known").exits(0)
	p.lint("-fix", "-baseline", "known").reports()
	p.lint("-fix", "-exclude", "b").reports()
	p.lint("-fix", "-disable", "uncancelled").reports()
	p.lint("-fix", "./a").reports()
	p.vet("-fix", "./a").vetReports()
	p.holds("b/b.go", leaky("b"))
}

func TestFixKeepsLinkAndMode(t *testing.T) {
	p := newProject(t, files{"target.txt": leaky("m")})
	p.must(os.Chmod(p.path("target.txt"), 0o600))
	p.must(os.Symlink("target.txt", p.path("a.go")))
	before, err := os.Stat(p.path("target.txt"))
	p.must(err)
	p.lint("-fix").exits(0)
	p.holds("target.txt", sound("m"))
	after, err := os.Stat(p.path("target.txt"))
	p.must(err)
	if after.Mode() != before.Mode() {
		t.Errorf("the mode went from %v to %v", before.Mode(), after.Mode())
	}
}

func TestDiffIsAPatch(t *testing.T) {
	p := newProject(t, files{"a/" + awkward: leaky("a"), "b/b.go": asOnWindows(leaky("b"))})
	patch := p.lint("-diff").exits(1).stdout
	p.lint("-fix", "-diff").exits(1).prints(patch)
	p.holds("a/"+awkward, leaky("a"))

	p.write(files{"patch": patch})
	p.run("git", "apply", "patch").exits(0)
	p.holds("a/"+awkward, sound("a"))
	p.holds("b/b.go", asOnWindows(sound("b")))
	p.lint("-diff").reports()
}

func TestVetFix(t *testing.T) {
	p := newProject(t, files{"a.go": leaky("m")})
	p.vet("-fix").vetReports()
	p.holds("a.go", sound("m"))
}
