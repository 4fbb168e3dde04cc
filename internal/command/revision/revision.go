// Package revision tells the findings that a change has brought in from those that its merge base had.
//
// The base is analysed through an overlay on the working tree, so that the go command's cache
// serves every package that the change does not touch. Where an overlay cannot show it, it is a
// copy in the temporary directory. Nothing is written to the repository or its working tree.
package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/command/govet"
	"github.com/cancellint/cancellint/internal/finding/record"
)

// A Base is the commit at which the working tree parted from a revision.
type Base struct {
	Dir string // the working directory, spelled as a path under the top of the repository

	top, commit string
	changes     changes
	scratch     string // holds the copy, if there is one
	request     govet.Request
	findings    []record.Finding // with the names of the working tree
	searched    map[string]bool  // the modules that were analysed for code that has moved out of them
}

// Open finds the merge base of rev and HEAD, in the repository that holds dir. The caller must close it.
func Open(ctx context.Context, dir, rev string) (*Base, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return nil, fmt.Errorf("it needs git on the PATH: %w", err)
	}
	b := &Base{Dir: dir, changes: changes{}, searched: map[string]bool{}}
	err := b.findTop(ctx)
	if err != nil {
		return nil, err
	}
	r := repository{top: b.top}
	if b.commit, err = r.mergeBase(ctx, rev); err != nil {
		return nil, err
	}
	return b, b.changes.gather(ctx, r, b.commit)
}

// findTop keeps the user's spelling of a path through a symbolic link, as the cache has it, unless the link leads below the top.
func (b *Base) findTop(ctx context.Context) error {
	out, err := repository{top: b.Dir}.line(ctx, "rev-parse", "--show-toplevel", "--show-cdup")
	if err != nil {
		return err
	}
	top, up, _ := strings.Cut(out, "\n")
	b.top = filepath.Join(b.Dir, up)
	if resolved, err := filepath.EvalSymlinks(b.top); err == nil && resolved == filepath.Clean(top) {
		return nil
	}
	b.top = filepath.Clean(top)
	b.Dir, err = filepath.EvalSymlinks(b.Dir)
	return err
}

// Close removes the copy, if there is one.
func (b *Base) Close() {
	if b.scratch != "" {
		os.RemoveAll(b.scratch)
	}
}

// Analyse finds what the request would have found in the base. It returns what else the go command said.
func (b *Base) Analyse(ctx context.Context, req govet.Request) (remarks []string, err error) {
	b.request = req
	if !b.changes.fitOverlay(b.top) {
		if b.scratch, err = makeScratch(b.top); err == nil {
			err = b.writeCopy(ctx)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot copy the merge base: %w", err)
		}
	}
	patterns := b.patternsInBase(req.Patterns)
	if !isDir(b.inCopy(b.Dir)) || len(patterns) == 0 && len(req.Patterns) > 0 {
		return nil, nil // all that was asked for is new
	}
	result, err := b.run(ctx, b.Dir, patterns)
	if err == nil {
		b.findings, err = result.Findings, errors.Join(result.Failures...)
	}
	if err != nil {
		return nil, fmt.Errorf("the merge base, %.12s, does not compile or cannot be loaded, so its findings are unknown; name a revision that builds. In that commit:\n%s",
			b.commit, b.outOfCopy(err.Error()))
	}
	return slices.DeleteFunc(result.Remarks, govet.IsNote), nil // the working tree has the same notes
}

// patternsInBase drops the files that the base did not have.
func (b *Base) patternsInBase(patterns []string) (kept []string) {
	for _, pattern := range patterns {
		path := filepath.Join(b.Dir, pattern)
		if filepath.IsAbs(pattern) {
			path, pattern = filepath.Clean(pattern), b.inCopy(pattern)
		}
		if content, changed := b.changes[path]; !changed || content != nil {
			kept = append(kept, pattern)
		}
	}
	return kept
}

// run takes and returns the names of the working tree.
func (b *Base) run(ctx context.Context, dir string, patterns []string) (*govet.Result, error) {
	req := b.request
	req.Dir, req.Patterns, req.MayBeAbsent = b.inCopy(dir), patterns, true
	req.Excluded = func(path string) bool { return b.request.Excluded(b.outOfCopy(path)) }
	if b.scratch == "" {
		req.Overlay = b.changes
	} else if work := os.Getenv("GOWORK"); filepath.IsAbs(work) {
		req.Env = []string{"GOWORK=" + b.inCopy(work)}
	}
	result, err := govet.Run(ctx, req)
	if err != nil {
		return nil, err
	}
	for i := range result.Findings {
		result.Findings[i].File = b.outOfCopy(result.Findings[i].File)
	}
	return result, nil
}

// search adds the findings of a file that the request does not reach, since code has moved from there to where it does.
func (b *Base) search(ctx context.Context, file string) error {
	module := filepath.Dir(file)
	for module != b.top && b.changes.read(filepath.Join(module, "go.mod")) == nil {
		module = filepath.Dir(module)
	}
	if b.searched[module] {
		return nil
	}
	b.searched[module] = true
	result, err := b.run(ctx, module, []string{"./..."})
	if err != nil {
		return ctx.Err() // nobody asked for this module; without it, the findings count as new
	}
	covered := map[string]bool{}
	for _, f := range b.findings {
		covered[f.File] = true
	}
	b.findings = append(b.findings, slices.DeleteFunc(result.Findings, func(f record.Finding) bool { return covered[f.File] })...)
	return nil
}
