// Package govet analyses packages by running go vet with this binary as its
// tool, which makes the go command the scheduler and the cache.
package govet

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/promise"
	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/source"
	"github.com/cancellint/cancellint/internal/link"
)

// A Request says what to analyse.
type Request struct {
	Dir      string                 // the working directory, if it is not that of the process
	Env      []string               // more for the go command's environment
	Patterns []string               // if there are none, every module in and under the working directory
	Excluded func(path string) bool // by absolute name; what it excludes may be broken
	Tags     string
	Tests    bool
	Models   promise.Set
	Overlay  map[string][]byte     // contents that stand in for those on disk, by absolute file name; nil hides the file
	Progress func(done, total int) // in packages
	Linked   func(*link.Program)   // if set, is given the program of each module or workspace

	MayBeAbsent bool // it is no failure if a pattern names nothing
}

// A Result holds the findings of every rule, sorted, with absolute file names.
type Result struct {
	Packages int // how many were analysed
	Findings []record.Finding
	Gaps     []record.Gap
	Failures []error  // why something was not analysed
	Remarks  []string // what else the go command said, and what the build left out

	Matches map[string]promise.Match // of the models, by function, if its package was met
}

// Run analyses all that it can. It returns an error only if that is nothing, or if ctx ends.
func Run(ctx context.Context, req Request) (*Result, error) {
	r := &run{Request: req, Result: Result{Matches: map[string]promise.Match{}}}
	req.Models.Declare() // for the link
	var err error
	if r.tool, err = os.Executable(); err != nil {
		return nil, err
	}
	if r.top, err = filepath.Abs(req.Dir); err != nil {
		return nil, err
	}
	var anyExcluded bool
	r.Excluded = func(path string) bool {
		excluded := req.Excluded != nil && req.Excluded(path)
		anyExcluded = anyExcluded || excluded
		return excluded
	}
	defer func() {
		for _, g := range r.commands {
			g.close()
		}
	}()

	jobs, err := r.plan(ctx)
	if err != nil {
		return nil, err
	}
	for _, j := range jobs {
		r.total += len(j.packages)
	}
	r.Progress(0, r.total)
	r.tellTwinsApart(jobs)
	for _, j := range jobs {
		j.analyse(ctx)
		j.link()
		j.noteCgoFiles(ctx)
	}
	r.noteUnknownTags(ctx, jobs)
	if r.Packages == 0 && r.Failures == nil && !anyExcluded && !req.MayBeAbsent {
		r.fail(r.whyNothing())
	}
	r.sort()
	return &r.Result, ctx.Err()
}

type run struct {
	Request
	Result
	tool     string
	top      string // the working directory
	total    int
	commands []*goCommand
}

func (r *run) fail(err error) {
	if !slices.ContainsFunc(r.Failures, func(known error) bool { return known.Error() == err.Error() }) {
		r.Failures = append(r.Failures, err)
	}
}

func (r *run) whyNothing() error {
	if len(r.commands) == 0 && moduleRoot(r.top) == "" {
		return fmt.Errorf("no module with Go files in or under %s; to start one, run go mod init", r.top)
	}
	return errors.New("no packages to analyse")
}

// Note tells the user of something that does not change the status.
func (r *Result) Note(format string, args ...any) {
	r.Remarks = append(r.Remarks, notePrefix+fmt.Sprintf(format, args...))
}

const notePrefix = "cancellint: "

// IsNote tells a remark of ours from one of the go command.
func IsNote(remark string) bool { return strings.HasPrefix(remark, notePrefix) }

func (r *run) short(path string) string { return source.Short(r.top, path) }

// excludesAll reports whether the user wants to hear of none of these files in dir.
func (r *run) excludesAll(dir string, names []string) bool {
	if len(names) == 0 {
		return dir != "" && r.Excluded(dir)
	}
	return !slices.ContainsFunc(names, func(name string) bool { return !r.Excluded(filepath.Join(dir, name)) })
}

func someOf(names []string) string {
	const shown = 5
	if len(names) > shown {
		names = append(names[:shown:shown], fmt.Sprintf("and %d more", len(names)-shown))
	}
	return strings.Join(names, ", ")
}
