package govet

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/link"
)

// A job is the part of a run that one go command can see: a module, or a workspace.
type job struct {
	*run
	*goCommand
	roots    []string // where each of its modules starts, unless the user gave patterns
	patterns []string
	listed   []*pkg // all that the patterns match
	packages []*pkg // those of them that owe records
	origins  []string
	owed     map[record.ID]*pkg
	seen     map[record.ID]bool
	modules  map[string]string
	gathering
}

// list finds the job's packages, and notes the trouble with those that cannot be vetted.
// It returns an error if the go command refuses them all.
func (j *job) list(ctx context.Context) error {
	for _, root := range j.roots {
		j.patterns = append(j.patterns, localPattern(j.dir, filepath.Join(root, "...")))
	}
	found, messages, err := j.find(ctx, j.patterns)
	if j.roots != nil && slices.ContainsFunc(found, (*pkg).isBrokenPattern) {
		// The go command gives up a pattern at the first directory that it cannot read.
		j.patterns = j.packageDirs()
		found, messages, err = j.find(ctx, j.patterns)
		found = slices.DeleteFunc(found, (*pkg).isLeftOut)
	}
	if err != nil {
		return err
	}
	j.listed = found
	for _, p := range found {
		switch {
		case p.ImportPath == "unsafe": // it has no code
		case p.Error == nil:
			j.packages = append(j.packages, p)
		case j.MayBeAbsent && len(p.files()) == 0:
		case !j.excludesAll(j.dirOf(p), p.files()):
			j.failHere(p.Error)
		}
	}
	for line := range strings.Lines(messages) {
		switch line = strings.TrimSpace(line); {
		case !strings.HasSuffix(line, "matched no packages"):
			j.Remarks = append(j.Remarks, line)
		case len(j.Patterns) > 0 && !j.MayBeAbsent: // a module that we found by ourselves may have none
			j.fail(errors.New(strings.TrimPrefix(line, "go: warning: ")))
		}
	}
	if !j.Tests {
		err = j.hideTests(j.packages)
	}
	j.expect()
	return err
}

// dirOf also finds a package that the go command has refused for its import path, and so given no directory.
func (j *job) dirOf(p *pkg) string {
	if p.Dir != "" {
		return p.Dir
	}
	for _, other := range j.listed {
		rest, ok := strings.CutPrefix(p.ImportPath, other.Module.Path+"/")
		if dir := filepath.Join(other.Module.Dir, rest); ok && moduleRoot(dir) == other.Module.Dir {
			return dir
		}
	}
	return ""
}

// expect notes the records that the packages should bring, and drops those that have none.
func (j *job) expect() {
	j.packages = slices.DeleteFunc(j.packages, func(p *pkg) bool { return p.units() == nil })
	j.units = map[string]link.Unit{}
	j.owed, j.seen = map[record.ID]*pkg{}, map[record.ID]bool{}
	for _, p := range j.packages {
		j.origins = append(j.origins, p.origin(j.GOMODCACHE))
		for _, id := range p.units() {
			j.owed[id] = p
		}
	}
	slices.Sort(j.origins)
	j.origins = slices.Compact(j.origins)
}

func (j *job) analyse(ctx context.Context) {
	var lost []string
	for _, batch := range batches(j.packages, runtime.GOOS) {
		errs := j.vetAll(ctx, batch)
		missing := j.missing(batch)
		wanted := slices.DeleteFunc(slices.Clone(missing), j.isExcused)
		if len(missing) > 0 && len(wanted) == 0 {
			continue // the errors cost only findings that nobody wants
		}
		for _, err := range errs {
			j.failHere(err)
		}
		for _, p := range wanted {
			lost = append(lost, p.ImportPath)
		}
	}
	if len(lost) > 0 {
		j.fail(fmt.Errorf("not analysed: %s", someOf(lost)))
	}
}

// attempts bounds the runs of go vet on packages whose records go missing.
const attempts = 3

func (j *job) vetAll(ctx context.Context, packages []*pkg) (errs []error) {
	before := len(j.seen)
	err := j.vet(ctx, packages, 0)
	if err != nil && len(j.seen) == before {
		// One package that cannot be loaded stops go vet before it has begun.
		if rest := j.sound(ctx, packages); len(rest) < len(packages) {
			errs = append(errs, err)
			packages, err = rest, j.vet(ctx, rest, 0)
		}
	}
	if err != nil {
		errs = append(errs, err)
		packages = j.sound(ctx, j.missing(packages), "-export", "-test="+strconv.FormatBool(j.Tests))
	}
	// The cache holds a package's facts and its record apart, and go vet is content with
	// the facts alone, which is what an interrupted run or a remote cache may have kept.
	for attempt := 1; attempt < attempts; attempt++ {
		if err := j.vet(ctx, j.missing(packages), attempt); err != nil {
			return append(errs, err)
		}
	}
	return errs
}

func (j *job) vet(ctx context.Context, packages []*pkg, attempt int) error {
	if len(packages) == 0 {
		return nil
	}
	args := []string{
		"-json",
		"-vettool=" + j.tool,
		"-" + record.OriginsFlag + "=" + strings.Join(j.origins, ","),
		// The cache may hold a package from a time when it had tests, and so needed no record without them.
		"-" + record.TestsFlag + "=" + strconv.FormatBool(j.Tests && attempt == 0),
		"-" + record.AttemptFlag + "=" + strconv.Itoa(attempt),
	}
	if len(j.Models) > 0 {
		args = append(args, "-"+record.ModelsFlag+"="+j.Models.String())
	}
	takeAll := func(stdout io.Reader) error { return record.Read(stdout, j.take) }
	messages, err := j.pipe(ctx, "vet", slices.Concat(args, []string{"--"}, arguments(packages)), takeAll)
	if err == nil && messages != "" {
		j.Remarks = append(j.Remarks, messages)
	}
	return failure(messages, err)
}

func (j *job) missing(packages []*pkg) []*pkg {
	return slices.DeleteFunc(slices.Clone(packages), j.isDone)
}

func (j *job) isDone(p *pkg) bool {
	return !slices.ContainsFunc(p.units(), func(id record.ID) bool { return !j.seen[id] })
}

// isExcused reports whether the records that the package still owes cover only excluded files.
func (j *job) isExcused(p *pkg) bool {
	return !slices.ContainsFunc(p.units(), func(id record.ID) bool {
		return !j.seen[id] && !j.excludesAll(p.Dir, p.filesOf(id))
	})
}

// failHere takes an error of the go command, whose paths start from the job's directory.
func (j *job) failHere(err error) {
	message := j.asSeenFrom(j.top, j.withoutStandIns(j.top, err.Error()))
	if message == err.Error() && j.dir != j.top {
		message = "in " + j.short(j.dir) + ": " + message
	}
	j.fail(errors.New(message))
}
