package main

import (
	"os"
	"runtime"
	"strings"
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

// comparing has a finding whose fix imports errors.
const comparing = `package a

import (
	"context"
	"fmt"
)

func Late(ctx context.Context) bool {
	return fmt.Errorf("late: %w", ctx.Err()) == context.DeadlineExceeded
}
`

func TestFixThatDoesNotCompileIsNotMade(t *testing.T) {
	// Without its tests, the package does not show that the name is taken.
	p := newProject(t, files{
		"a/a.go": comparing, "a/a_test.go": "package a\n\nvar errors int\n", "a/other.go": leaky("a"),
		"b/b.go": leaky("b"), "b/b_test.go": "package b\n\nvar broken int = \"before\"\n",
	})
	patch := p.lint("-test=false", "-diff").exits(1).says("as it was: the result does not compile", "leaves 1 finding").stdout
	if strings.Contains(patch, "errors") || strings.Count(patch, "defer cancel()") != 2 {
		t.Errorf("the patch is\n%s", patch)
	}
	p.lint("-test=false", "-fix").exits(1).says("as it was: the result does not compile").lists("a/a.go:9 timeouterr")
	p.holds("a/a.go", comparing)
	p.holds("a/other.go", sound("a"))
	p.holds("b/b.go", sound("b"))
}

func TestFixImportsNoNameThatAnotherBuildDeclares(t *testing.T) {
	p := newProject(t, files{"a.go": comparing, "a_plan9.go": "package a\n\nvar errors int\n"})
	p.lint("-fix").reports("a.go:9 timeouterr")
	p.holds("a.go", comparing)
}

func TestSecondFixChangesNothing(t *testing.T) {
	// One return loses both contexts.
	p := newProject(t, files{"a.go": header("m") + `
func Both(parent context.Context, skip bool) error {
	first, stopFirst := context.WithTimeout(parent, 1e12)
	second, stopSecond := context.WithTimeout(parent, 1e12)
	if skip {
		return first.Err()
	}
	stopFirst()
	stopSecond()
	return second.Err()
}
`})
	patch := p.lint("-diff").exits(1).stdout
	p.lint("-fix").exits(0)
	fixed := p.read("a.go")
	if strings.Count(fixed, "defer stop") != 2 || strings.Count(patch, "defer stop") != 2 {
		t.Errorf("the patch is\n%s\nand the file\n%s", patch, fixed)
	}
	p.lint("-fix").reports()
	p.holds("a.go", fixed)
}

func TestFixKeepsHardLinks(t *testing.T) {
	p := newProject(t, files{"a.go": leaky("m")})
	p.must(os.Link(p.path("a.go"), p.path("copy.txt")))
	p.lint("-fix").exits(0)
	p.holds("copy.txt", sound("m"))
}

func TestFixLeavesReadOnlyFile(t *testing.T) {
	p := newProject(t, files{"a.go": leaky("m"), "b/b.go": leaky("b")})
	p.must(os.Chmod(p.path("a.go"), 0o444))
	p.lint("-fix").exits(1).says("left a.go as it was: it is read-only").lists("a.go:6 uncancelled")
	p.holds("a.go", leaky("m"))
	p.holds("b/b.go", sound("b"))
}

func TestDiffOfLinksAndOddNames(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows allows no such names")
	}
	const odd = "b/tab\tquote\"é\x1b.go"
	p := newProject(t, files{"target.txt": leaky("m"), odd: leaky("b")})
	p.must(os.Symlink("target.txt", p.path("a.go")))
	p.write(files{"patch": p.lint("-diff").exits(1).stdout})
	p.run("git", "apply", "patch").exits(0)
	p.holds("a.go", sound("m"))
	p.holds(odd, sound("b"))

	p.write(files{odd: leaky("b")})
	if said := p.lint("-fix").exits(0).says("fixed 1 finding in b/tab").stderr; strings.Contains(said, "\x1b") {
		t.Errorf("it says %q", said)
	}
}
