package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/fatih/color"

	"github.com/cancellint/cancellint/internal/command/govet"
	"github.com/cancellint/cancellint/internal/command/render"
	"github.com/cancellint/cancellint/internal/command/revision"
	"github.com/cancellint/cancellint/internal/finding/baseline"
	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/finding/source"
)

func lint(ctx context.Context, o *options) (int, error) {
	if err := o.prepare(); err != nil {
		return failed, err
	}
	if o.revision != "" {
		err := o.analyseBase(ctx)
		if o.base != nil {
			defer o.base.Close()
		}
		if err != nil {
			return failed, fmt.Errorf("-new-from-rev %s: %w", o.revision, err)
		}
	}
	result, err := o.analyse(ctx)
	if err == nil && o.fix && !o.diff {
		result, err = o.fixAll(ctx, result)
	}
	if err != nil {
		return failed, err
	}

	complete := result.Failures == nil && len(result.Gaps) == 0
	switch {
	case o.writeBaseline != "":
		err = o.saveBaseline(result, complete)
	case o.diff:
		err = o.printDiff(ctx, result)
	default:
		err = o.print(result, complete)
	}
	o.sayTrouble(result)
	switch {
	case err != nil || !complete:
		return failed, err
	case o.writeBaseline == "" && slices.ContainsFunc(result.Findings, o.fails):
		return found, nil
	}
	return clean, nil
}

func (o *options) fails(f record.Finding) bool { return f.Level >= o.failOn }

// prepare enters the directory and reads the baseline, so that a mistake in either costs no wait.
func (o *options) prepare() (err error) {
	if o.dir, err = filepath.Abs(o.dir); err != nil {
		return err
	}
	if err := o.enter(o.dir); err != nil {
		return err
	}
	switch {
	case o.baselineFile != "":
		o.known, err = baseline.Read(o.baselineFile)
	case o.writeBaseline != "":
		err = baseline.CheckReplaceable(o.writeBaseline)
	}
	return err
}

func (o *options) enter(dir string) error {
	o.dir = dir
	// With PWD set, the go command spells a path through a symbolic link as we do.
	return errors.Join(os.Chdir(dir), os.Setenv("PWD", dir))
}

func (o *options) analyseBase(ctx context.Context) (err error) {
	if o.base, err = revision.Open(ctx, o.dir, o.revision); err != nil {
		return err
	}
	if err := o.enter(o.base.Dir); err != nil {
		return err
	}
	progress := startProgress()
	o.request.Progress = progress.set
	remarks, err := o.base.Analyse(ctx, o.request)
	progress.stop()
	for _, remark := range remarks {
		passOn(remark)
	}
	return err
}

// analyse returns a result that has only the findings and gaps that the user wants.
func (o *options) analyse(ctx context.Context) (*govet.Result, error) {
	progress := startProgress()
	defer progress.stop()
	o.request.Progress = progress.set
	result, err := govet.Run(ctx, o.request)
	if err != nil {
		return nil, err
	}
	o.checkModels(result)
	nameLooseFiles(result.Findings)
	if result.Findings, err = o.apply(ctx, o.dir, result.Findings); err != nil {
		return nil, err
	}
	result.Gaps = slices.DeleteFunc(result.Gaps, func(g record.Gap) bool { return !isCrash(g) && o.excludes(o.dir, g.File) })
	return result, nil
}

func (o *options) print(result *govet.Result, complete bool) error {
	r := &render.Report{Findings: result.Findings, Complete: complete, Why: o.why, Dir: o.dir, Version: version()}
	if o.format == "github" || o.format == "sarif" {
		// GitHub finds a file from the top of the repository, wherever the module is.
		r.Dir = cmp.Or(os.Getenv("GITHUB_WORKSPACE"), o.dir)
	}
	if err := render.Formats[o.format](r, color.Output); err != nil {
		return err
	}
	if o.format == "text" {
		printCount(result)
	}
	return nil
}

// sayTrouble tells of all that was not analysed.
func (o *options) sayTrouble(result *govet.Result) {
	for _, remark := range result.Remarks {
		passOn(remark)
	}
	for _, err := range result.Failures {
		say("%v", err)
	}
	for _, g := range result.Gaps {
		at := fmt.Sprintf("%s:%d", source.Short(o.dir, g.File), g.Line)
		if isCrash(g) {
			say("%s: crashed in %s, which was not analysed", at, g.Func)
		} else {
			say("%s: skipped %s, which exceeds the limit on work for one function; %s", at, g.Func, report.SkippedAdvice)
		}
	}
	// One bug tends to strike many functions, whose stacks would bury all else.
	if i := slices.IndexFunc(result.Gaps, isCrash); i >= 0 {
		say("a crash is a bug in cancellint. To report it, see %s,\nand send the source of %s and these lines:\n\n%s",
			report.Explain(report.CrashRule), result.Gaps[i].Func, versionLine())
		passOn(result.Gaps[i].Panic)
	}
}

func isCrash(g record.Gap) bool { return g.Panic != "" }
