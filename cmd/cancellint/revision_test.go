package main

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// newRepository returns a project whose files are committed on main, and that is on a branch from there.
func newRepository(t *testing.T, content files) *project {
	p := newProject(t, content).with("GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	p.git("init", "--initial-branch=main")
	p.commit()
	p.git("checkout", "-b", "topic")
	return p
}

func (p *project) git(args ...string) {
	p.Helper()
	p.run("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...).exits(0)
}

func (p *project) commit() {
	p.Helper()
	p.git("add", "--all")
	p.git("commit", "--message=Change")
}

func (p *project) move(from, to string) {
	p.Helper()
	p.must(os.Rename(p.path(from), p.path(to)))
}

func (p *project) sinceMain(args ...string) *result {
	p.Helper()
	return p.lint(append(args, "-new-from-rev", "main")...)
}

// snapshot describes all that is in the project, its repository included.
func (p *project) snapshot() map[string]string {
	all := map[string]string{}
	p.must(filepath.Walk(p.dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			content, _ := os.ReadFile(path)
			all[path] = info.ModTime().String() + string(content)
		}
		return err
	}))
	return all
}

func TestNewFromRevComparesWithTheMergeBase(t *testing.T) {
	p := newRepository(t, files{"old.go": leaky("m"), "b/b.go": sound("b"), ".gitignore": "made.go\n"})
	p.sinceMain().reports()

	p.git("checkout", "main")
	p.write(files{"old.go": sound("m")})
	p.commit()
	p.git("checkout", "topic")

	p.write(files{"committed.go": header("m") + leakyFunc("Committed"), "old.go": "// Lines move.\n" + leaky("m")})
	p.commit()
	p.write(files{"staged_test.go": header("m") + leakyFunc("Staged")})
	p.git("add", ".")
	p.write(files{"b/b.go": edit(sound("b"), "defer cancel()", "if parent.Err() != nil {\n\t\treturn nil\n\t}\n\tdefer cancel()")})
	p.write(files{"new dir/.keep": "", "copy/old.go": leaky("m"), "made.go": header("m") + leakyFunc("Ignored")})
	p.must(os.Chtimes(p.path("go.mod"), time.Time{}, time.Unix(1e9, 0))) // which git diff would note in the index

	before := p.snapshot()
	p.sinceMain().reports("b/b.go:8 uncancelled", "committed.go:6 uncancelled", "copy/old.go:6 uncancelled", "staged_test.go:6 uncancelled")
	p.in("b").sinceMain().reports("b.go:8 uncancelled")
	p.sinceMain("./copy", "./copy/...").reports("copy/old.go:6 uncancelled")
	p.sinceMain("committed.go").reports("committed.go:6 uncancelled")
	if !maps.Equal(before, p.snapshot()) {
		t.Error("the working tree or the repository has changed")
	}

	p.sinceMain("-fix", "./copy", ".").exits(0)
	p.lint("./copy", ".").reports("made.go:6 uncancelled", "old.go:7 uncancelled")
}

func TestNewFromRevSeesAnUntouchedLine(t *testing.T) {
	p := newRepository(t, files{"main.go": retryCaller, "work/work.go": retryLoop})
	p.lint("-enable", "hotretry").reports()
	p.write(files{"main.go": edit(retryCaller, "ctx := context.Background()", "ctx, _ := context.WithTimeout(context.Background(), 1e9)")})
	p.sinceMain("-enable", "hotretry").reports("work/work.go:6 hotretry")
	p.sinceMain("-enable", "hotretry", "-strict").reports("work/work.go:6 hotretry") // it was a note
}

func TestNewFromRevFollowsMoves(t *testing.T) {
	p := newRepository(t, files{
		"a.go":     leaky("m") + leakyFunc("Moved") + leakyFunc("Renamed"),
		"user.go":  importing(header("m"), "example.com/m/old") + leakyFunc("User"),
		"old/b.go": header("old") + leakyFunc("InOld"),
	})
	p.move("a.go", "b.go")
	p.write(files{"b.go": leaky("m") + leakyFunc("Other"), "c/c.go": header("c") + leakyFunc("Moved")})
	p.sinceMain().reports()
	p.sinceMain("./c").reports()

	// With a directory gone, the base is a copy.
	temp := t.TempDir()
	p = p.with("TMPDIR=" + temp)
	p.move("old", "new")
	p.write(files{
		"go.mod":     edit(goMod, "example.com/m", "example.com/m/v2"),
		"user.go":    importing(header("m"), "example.com/m/v2/new") + leakyFunc("User"),
		"new/new.go": header("old") + edit(leakyFunc("Fresh"), "return work", "return (work)"),
	})
	before := p.snapshot()
	p.sinceMain().reports("new/new.go:6 uncancelled")
	p.in("new").sinceMain().reports("new.go:6 uncancelled")
	if !maps.Equal(before, p.snapshot()) {
		t.Error("the working tree or the repository has changed")
	}
	(&project{T: t, dir: temp}).holdsOnly()
}

func TestNewFromRevDoesNotTradeOneDefectForAnother(t *testing.T) {
	p := newRepository(t, files{"a/a.go": leaky("a"), "b/b.go": sound("b"), "c/c.go": leaky("c"), "c/doc.go": "package c\n"})
	p.lint("-write-baseline", "known").exits(0)
	p.write(files{"a/a.go": sound("a"), "b/b.go": leaky("b")})
	p.must(os.Remove(p.path("c/c.go")))
	p.sinceMain().reports("b/b.go:6 uncancelled")

	p.write(files{"b/b.go": sound("b"), "a/a.go": edit(leaky("a"), discard, discard+"\n\t_ = ctx\n\tctx, _ = context.WithTimeout(parent, 1e9)")})
	p.sinceMain("-baseline", "known", "-enable", "uncancelled").reports("a/a.go:8 uncancelled")
}

func TestNewFromRevWithModulesInAndAroundTheRepository(t *testing.T) {
	p := newRepository(t, files{
		"go.mod": goMod + "\nrequire example.com/beside v0.0.0\n\nreplace example.com/beside => ../beside\n",
		"a.go":   importing(leaky("m"), "example.com/beside"),
	})
	p.write(files{"../beside/go.mod": "module example.com/beside\n", "../beside/b.go": "package beside\n"})
	p.write(files{"tool/go.mod": "module example.com/tool\n", "tool/t.go": leaky("tool")})
	p.sinceMain().reports("tool/t.go:6 uncancelled")
	p.in("tool").sinceMain("./...").reports("t.go:6 uncancelled")
}

func TestNewFromRevLooksIntoASubmodule(t *testing.T) {
	inner := newRepository(t, files{"go.mod": "module example.com/inner\n", "old.go": leaky("inner")})
	p := newRepository(t, nil)
	p.git("-c", "protocol.file.allow=always", "submodule", "add", inner.dir, "inner")
	p.sinceMain().reports("inner/old.go:6 uncancelled")
	p.commit()
	p.write(files{"inner/new.go": header("inner") + leakyFunc("New")})
	p.lint("-new-from-rev", "HEAD").reports("inner/new.go:6 uncancelled")
}

func TestNewFromRevAnalysesOnlyWhatDiffers(t *testing.T) {
	p := newRepository(t, files{"same/a.go": unseen(leaky("same")), "changed/b.go": unseen(sound("changed"))})
	p.write(files{"changed/b.go": unseen(leaky("changed"))})
	p.lint().exits(1)
	r, _ := p.analyses("", "-new-from-rev", "main")
	if n := strings.Count(r.stderr, "/vet.cfg\n"); n != 1 {
		r.errorf("analysed %d packages, want 1", n)
	}
	r.lists("changed/b.go:6 uncancelled")
}

func TestNewFromRevSaysWhyItCannot(t *testing.T) {
	newProject(t, nil).sinceMain().exits(2).says("-new-from-rev main", "not a git repository")

	p := newRepository(t, files{"a.go": leaky("m"), "bad/b.go": "package bad\n\nvar _ = missing\n"})
	p.write(files{"bad/b.go": "package bad\n"})
	p.commit()
	p.sinceMain().exits(2).says("the merge base", "does not compile", filepath.FromSlash("bad/b.go:3"), "undefined: missing").lists()
	p.sinceMain("-exclude", "bad").reports()
	p.lint("-new-from-rev", "mian").exits(2).says("mian", "unknown revision")
	p.lint("-new-from-rev", "").exits(2).says("needs a revision")
	p.lint("-new-from-rev", "-strict").exits(2).says("needs a revision")
	p.sinceMain("-write-baseline", "known").exits(2).says("cannot be combined")

	shallow := &project{t, t.TempDir(), p.env}
	shallow.git("clone", "--depth=1", "--no-single-branch", "file://"+filepath.ToSlash(p.dir), ".")
	shallow.lint("-new-from-rev", "origin/main").exits(2).says("no merge base", "shallow clone", "fetch-depth: 0")
	shallow.lint("-new-from-rev", "HEAD~1").exits(2).says("unknown revision", "shallow clone")
}

func TestNewFromRevWithLinksAndHiddenDirectories(t *testing.T) {
	p := newRepository(t, files{"a.go": leaky("m"), "linked/b.go": sound("linked"), ".tools/go.mod": goMod, ".tools/old.go": leaky("m")})
	p.write(files{".tools/new.go": header("m") + leakyFunc("New")})
	p.in(".tools").sinceMain().reports("new.go:6 uncancelled")

	// An ignored link stands where the base had a directory, and a new module calls for a copy.
	elsewhere := newProject(t, files{"b.go": "package kept\n"})
	p.must(os.RemoveAll(p.path("linked")))
	if err := errors.Join(os.Symlink(elsewhere.dir, p.path("linked")), os.Symlink(p.dir, elsewhere.path("top"))); err != nil {
		t.Skip(err)
	}
	p.write(files{".gitignore": "linked\n", "tool/go.mod": "module example.com/tool\n", "tool/t.go": leaky("tool")})
	elsewhere.in("top").with(p.env...).sinceMain().reports("tool/t.go:6 uncancelled")
	elsewhere.holds("b.go", "package kept\n")
}
