package govet

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/finding/record"
)

// A pkg is a package that the user asked for, as go list describes it.
type pkg struct {
	ImportPath, Dir                              string
	Goroot, Incomplete                           bool
	GoFiles, CgoFiles, TestGoFiles, XTestGoFiles []string
	Module                                       struct {
		Path string
		Main bool
	}
	Export     string
	Error      *problem
	DepsErrors []*problem
}

// A problem is why the go command cannot load or compile a package.
type problem struct{ Pos, Err string }

func (p *problem) Error() string {
	return strings.TrimSpace(strings.TrimPrefix(p.Pos+": "+p.Err, ": "))
}

// problems returns the package's own problem, and those of its imports.
func (p *pkg) problems() []*problem {
	if p.Error == nil {
		return p.DepsErrors
	}
	return append([]*problem{p.Error}, p.DepsErrors...)
}

// list finds the packages without loading their imports, which go vet will do.
// It returns those that can be vetted, and notes the trouble with the others.
func (r *run) list(ctx context.Context, patterns []string) ([]*pkg, error) {
	var found []*pkg
	args := append([]string{"-e", "-find", "-json=ImportPath,Dir,Goroot,GoFiles,CgoFiles,TestGoFiles,XTestGoFiles,Module,Error", "--"}, patterns...)
	messages, err := stream(ctx, r.goCommand, "list", args, func(p *pkg) {
		switch {
		case p.Error != nil:
			r.fail(p.Error)
		case p.ImportPath != "unsafe": // it has no code
			found = append(found, p)
		}
	})
	if err != nil {
		return nil, failure(messages, err)
	}
	for line := range strings.Lines(messages) {
		if line = strings.TrimSpace(line); strings.HasSuffix(line, "matched no packages") {
			r.fail(errors.New(strings.TrimPrefix(line, "go: warning: ")))
		} else {
			r.Remarks = append(r.Remarks, line)
		}
	}
	return found, nil
}

// loadable returns the packages whose imports can all be loaded.
func (r *run) loadable(ctx context.Context, packages []*pkg) []*pkg {
	complete := map[string]bool{}
	args := append([]string{"-e", "-json=ImportPath,Incomplete,DepsErrors", "--"}, arguments(packages)...)
	if messages, err := stream(ctx, r.goCommand, "list", args, func(p pkg) { complete[p.ImportPath] = !p.Incomplete }); err != nil {
		r.fail(failure(messages, err))
	}
	return slices.DeleteFunc(slices.Clone(packages), func(p *pkg) bool { return !complete[p.ImportPath] })
}

// units returns the records that go vet owes for the package.
func (p *pkg) units() []record.ID {
	var units []record.ID
	if len(p.GoFiles)+len(p.CgoFiles)+len(p.TestGoFiles) > 0 {
		units = append(units, record.ID{Package: p.ImportPath, Tests: len(p.TestGoFiles) > 0})
	}
	if len(p.XTestGoFiles) > 0 {
		units = append(units, record.ID{Package: p.ImportPath + "_test", Tests: true})
	}
	return units
}

// isUsers reports whether the package is the user's to change.
func (p *pkg) isUsers() bool {
	return p.Module.Main || p.Module.Path == "" && !p.Goroot
}

// arguments names the packages on a command line.
func arguments(packages []*pkg) []string {
	var args []string
	for _, p := range packages {
		if p.ImportPath != "command-line-arguments" {
			args = append(args, p.ImportPath)
			continue
		}
		for _, name := range slices.Concat(p.GoFiles, p.CgoFiles, p.TestGoFiles, p.XTestGoFiles) {
			args = append(args, filepath.Join(p.Dir, name))
		}
	}
	return args
}

// batches splits the packages into groups that fit on a command line.
func batches(packages []*pkg, goos string) [][]*pkg {
	limit := 200_000
	if goos == "windows" {
		limit = 24_000
	}
	var groups [][]*pkg
	room := 0
	for _, p := range packages {
		if room <= len(p.ImportPath) {
			groups, room = append(groups, nil), limit
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], p)
		room -= len(p.ImportPath) + 1
	}
	return groups
}
