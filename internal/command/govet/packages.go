package govet

import (
	"context"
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
	InvalidGoFiles, IgnoredGoFiles               []string
	Module                                       struct {
		Path, Dir string
		Main      bool
	}
	Export     string
	Error      *problem
	DepsErrors []*problem

	alias string // stands for ImportPath in baselines, if two modules have one path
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

// files returns the names of the Go files, with those that the go command could not read.
func (p *pkg) files() []string {
	return slices.Concat(p.GoFiles, p.CgoFiles, p.TestGoFiles, p.XTestGoFiles, p.InvalidGoFiles)
}

// isBrokenPattern recognises the stand-in that go list gives for a pattern that it could not finish.
func (p *pkg) isBrokenPattern() bool { return p.Error != nil && strings.HasSuffix(p.ImportPath, "...") }

// isLeftOut reports whether build constraints leave out all of the package's files.
func (p *pkg) isLeftOut() bool { return len(p.files()) == 0 && len(p.IgnoredGoFiles) > 0 }

// find lists the packages without loading their imports, which go vet will do.
func (g *goCommand) find(ctx context.Context, patterns []string) (found []*pkg, messages string, err error) {
	args := []string{"-e", "-find", "-json=ImportPath,Dir,Goroot,GoFiles,CgoFiles,TestGoFiles,XTestGoFiles,InvalidGoFiles,IgnoredGoFiles,Module,Error", "--"}
	lister := *g
	lister.env = append(slices.Clip(g.env), "GOGC=400") // it keeps little, and collecting is a third of its time
	messages, err = stream(ctx, &lister, "list", append(args, patterns...), func(p *pkg) { found = append(found, p) })
	return found, messages, failure(messages, err)
}

// sound returns the packages in which, and in whose imports, go list meets no problem with these flags.
func (g *goCommand) sound(ctx context.Context, packages []*pkg, flags ...string) []*pkg {
	if len(packages) == 0 {
		return nil
	}
	// The go command looks for embedded files only if it is asked for them.
	args := slices.Concat(flags, []string{"-e", "-json=Dir,Incomplete,Error,DepsErrors,EmbedFiles", "--"}, arguments(packages))
	broken := map[string]bool{} // by directory, which a package shares with its tests
	_, err := stream(ctx, g, "list", args, func(p *pkg) {
		broken[p.Dir] = broken[p.Dir] || p.Incomplete || len(p.problems()) > 0
	})
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(packages), func(p *pkg) bool { return broken[p.Dir] })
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

// filesOf returns the names of the files whose findings are in the unit's record.
func (p *pkg) filesOf(unit record.ID) []string {
	if unit.Package != p.ImportPath {
		return p.XTestGoFiles
	}
	return slices.Concat(p.GoFiles, p.CgoFiles, p.TestGoFiles)
}

// origin gives all main modules one name, so that they share the cache's entries for their dependencies.
func (p *pkg) origin(modCache string) string {
	if p.Module.Main && !p.Goroot && !within(modCache, p.Dir) {
		return record.Local
	}
	return record.Origin(p.ImportPath, p.Module.Path, p.Goroot)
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
