package govet

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Compile compiles the packages that hold the files of req.Overlay, in whichever module they
// lie, with their tests if req.Tests is set. It returns, for each file that is not shown to
// compile, the reason. A package fails whole, and so do those that import it.
func Compile(ctx context.Context, req Request) (map[string]error, error) {
	byModule := map[string][]string{}
	for _, file := range slices.Sorted(maps.Keys(req.Overlay)) {
		dir := cmp.Or(moduleRoot(filepath.Dir(file)), filepath.Dir(file))
		byModule[dir] = append(byModule[dir], file)
	}
	failed := map[string]error{}
	for dir, files := range byModule {
		g, err := commandForModule(ctx, &req, dir)
		if err != nil {
			return nil, err
		}
		err = g.compile(ctx, &req, files, failed)
		g.close()
		if err != nil {
			return nil, err
		}
	}
	return failed, ctx.Err()
}

func (g *goCommand) compile(ctx context.Context, req *Request, files []string, failed map[string]error) error {
	targets, err := compileTargets(req.Patterns, files)
	if err != nil {
		return err
	}
	built := map[string]bool{}
	trouble := map[string]error{} // by directory
	note := func(p *pkg) {
		for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) { // which in a test variant include the tests
			built[p.resolve(name)] = built[p.resolve(name)] || p.Export != ""
		}
		if problems := p.problems(); len(problems) > 0 && trouble[p.Dir] == nil {
			trouble[p.Dir] = problems[0]
		}
	}
	args := []string{"-e", "-export", "-test=" + strconv.FormatBool(req.Tests), "-json=ImportPath,Dir,GoFiles,CgoFiles,Export,Error,DepsErrors", "--"}
	for batch := range slices.Chunk(targets, 100) { // to fit a command line
		if err := failure(stream(ctx, g, "list", slices.Concat(args, batch), note)); err != nil {
			return err
		}
	}
	for _, file := range files {
		if err := trouble[filepath.Dir(file)]; err != nil {
			failed[file] = err
		} else if !built[file] {
			failed[file] = errors.New("the file is not part of the build")
		}
	}
	return nil
}

// compileTargets names the packages that hold the files. Files that the user named are
// a package of their own, whatever else their directory holds.
func compileTargets(patterns, files []string) ([]string, error) {
	var targets []string
	for _, pattern := range patterns {
		if strings.HasSuffix(pattern, ".go") && hasFile(filepath.Split(pattern)) {
			file, err := filepath.Abs(pattern)
			if err != nil {
				return nil, err
			}
			targets = append(targets, file)
		}
	}
	if targets == nil {
		for _, file := range files {
			targets = append(targets, filepath.Dir(file))
		}
	}
	slices.Sort(targets)
	return slices.Compact(targets), nil
}
