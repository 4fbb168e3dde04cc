// Package govet analyses packages by running go vet with this binary as its
// tool, which makes the go command the scheduler and the cache.
package govet

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/cancellint/cancellint/internal/finding/record"
)

// A Request says what to analyse.
type Request struct {
	Patterns []string
	Tags     string
	Tests    bool
	Overlay  map[string][]byte     // contents that stand in for those on disk, by absolute file name
	Progress func(done, total int) // in packages
}

// A Result holds the findings of every rule, sorted, with absolute file names.
type Result struct {
	Packages int // how many were analysed
	Findings []record.Finding
	Gaps     []record.Gap
	Failures []error  // why something was not analysed
	Remarks  []string // what else the go command said
}

// Run analyses all that it can. It returns an error only if that is nothing, or if ctx ends.
func Run(ctx context.Context, req Request) (*Result, error) {
	tool, err := os.Executable()
	if err != nil {
		return nil, err
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	g, err := newGoCommand(ctx, &req, dir)
	if err != nil {
		return nil, err
	}
	defer g.close()

	r := &run{Request: req, goCommand: g, tool: tool, owed: map[record.ID]*pkg{}}
	packages, err := r.list(ctx, req.Patterns)
	if err != nil {
		return nil, err
	}
	if !req.Tests {
		if err := g.hideTests(packages); err != nil {
			return nil, err
		}
	}
	packages = r.expect(packages)
	for _, batch := range batches(packages, runtime.GOOS) {
		r.vetAll(ctx, batch)
	}
	if missing := r.missing(packages); len(missing) > 0 {
		r.fail(fmt.Errorf("not analysed: %s", someOf(missing)))
	}
	if r.Packages == 0 && r.Failures == nil {
		r.fail(errors.New("no packages to analyse"))
	}
	r.sort()
	return &r.Result, ctx.Err()
}

type run struct {
	Request
	Result
	*goCommand
	tool    string
	origins []string
	total   int
	owed    map[record.ID]*pkg
	seen    map[record.ID]bool
}

// expect notes the records that the packages should bring, and returns those that have any.
func (r *run) expect(packages []*pkg) []*pkg {
	packages = slices.DeleteFunc(packages, func(p *pkg) bool { return p.units() == nil })
	for _, p := range packages {
		r.origins = append(r.origins, record.Origin(p.ImportPath, p.Module.Path, p.Goroot))
		for _, id := range p.units() {
			r.owed[id] = p
		}
	}
	slices.Sort(r.origins)
	r.origins = slices.Compact(r.origins)
	r.total, r.seen = len(packages), map[record.ID]bool{}
	r.Progress(0, r.total)
	return packages
}

// attempts bounds the runs of go vet on packages whose records go missing.
const attempts = 3

func (r *run) vetAll(ctx context.Context, packages []*pkg) {
	before := len(r.seen)
	err := r.vet(ctx, packages, 0)
	if err != nil && len(r.seen) == before {
		// One import that cannot be loaded stops go vet before it has begun.
		if rest := r.loadable(ctx, packages); 0 < len(rest) && len(rest) < len(packages) {
			r.fail(err)
			packages, err = rest, r.vet(ctx, rest, 0)
		}
	}
	// The cache holds a package's facts and its record apart, and go vet is content with
	// the facts alone, which is what an interrupted run or a remote cache may have kept.
	for attempt := 1; attempt < attempts && err == nil; attempt++ {
		if packages = r.missing(packages); len(packages) > 0 {
			err = r.vet(ctx, packages, attempt)
		}
	}
	if err != nil {
		r.fail(err)
	}
}

func (r *run) vet(ctx context.Context, packages []*pkg, attempt int) error {
	args := []string{
		"-json",
		"-vettool=" + r.tool,
		"-" + record.OriginsFlag + "=" + strings.Join(r.origins, ","),
		// The tool does not know the build tags, so it may have counted on tests that they leave out.
		"-" + record.TestsFlag + "=" + strconv.FormatBool(r.Tests && attempt == 0),
		"-" + record.AttemptFlag + "=" + strconv.Itoa(attempt),
		"--",
	}
	messages, err := stream(ctx, r.goCommand, "vet", append(args, arguments(packages)...), r.take)
	if err != nil {
		return failure(messages, err)
	}
	if messages != "" {
		r.Remarks = append(r.Remarks, messages)
	}
	return nil
}

func (r *run) missing(packages []*pkg) []*pkg {
	return slices.DeleteFunc(slices.Clone(packages), r.isDone)
}

func (r *run) isDone(p *pkg) bool {
	return !slices.ContainsFunc(p.units(), func(id record.ID) bool { return !r.seen[id] })
}

func (r *run) fail(err error) { r.Failures = append(r.Failures, err) }

func someOf(packages []*pkg) string {
	const shown = 5
	var names []string
	for _, p := range packages[:min(len(packages), shown)] {
		names = append(names, p.ImportPath)
	}
	if len(packages) > shown {
		names = append(names, fmt.Sprintf("and %d more", len(packages)-shown))
	}
	return strings.Join(names, ", ")
}
