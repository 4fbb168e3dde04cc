package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/cancellint/cancellint/internal/command/fix"
	"github.com/cancellint/cancellint/internal/command/govet"
	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/source"
)

// fixAll applies the fixes and returns a fresh result, whose positions fit the new files.
func (o *options) fixAll(ctx context.Context, result *govet.Result) (*govet.Result, error) {
	plan, result, err := o.planFixes(ctx, result, fix.Writable)
	if err != nil {
		return nil, err
	}
	var failures []error
	for _, c := range plan.Changes {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		name := source.Short(o.dir, c.File)
		if err := c.Write(); err != nil {
			failures = append(failures, fmt.Errorf("cannot write %s: %w", source.Printable(name), err))
		} else {
			say("fixed %s in %s", plural(c.Fixes, "finding"), name)
		}
	}
	if failures != nil {
		if result, err = o.analyse(ctx); err != nil {
			return nil, errors.Join(append(failures, err)...)
		}
		result.Failures = append(result.Failures, failures...)
	}
	return result, nil
}

func (o *options) printDiff(ctx context.Context, result *govet.Result) error {
	plan, after, err := o.planFixes(ctx, result, nil)
	if err != nil {
		return err
	}
	patch, err := fix.Patch(o.dir, plan.Changes)
	if err != nil {
		return err
	}
	if _, err := os.Stdout.Write(patch); err != nil {
		return err
	}
	if left := len(after.Findings); left > 0 {
		say("the patch leaves %s", plural(left, "finding"))
	}
	return nil
}

// planFixes returns the changes that compile, and the result once they are made. It says which files it leaves alone.
func (o *options) planFixes(ctx context.Context, result *govet.Result, allow func(string) error) (*fix.Plan, *govet.Result, error) {
	analyse := func(ctx context.Context, overlay fix.Overlay) (_ []record.Finding, err error) {
		trial := *o
		trial.request.Overlay = overlay
		if result, err = trial.analyse(ctx); err != nil {
			return nil, err
		}
		return result.Findings, nil
	}
	plan, err := fix.Planner{Analyse: analyse, Compile: o.compile, Allow: allow}.Plan(ctx, result.Findings)
	if err != nil {
		return nil, nil, err
	}
	for _, r := range plan.Refusals {
		say("left %s as it was: %v", source.Short(o.dir, r.File), r.Reason)
	}
	return plan, result, nil
}

// compile checks an overlay. A fix must not break the tests even if they are not analysed, unless they are broken already.
func (o *options) compile(ctx context.Context, overlay fix.Overlay) (map[string]error, error) {
	request := o.request
	request.Overlay, request.Tests = overlay, true
	failed, err := govet.Compile(ctx, request)
	if err != nil || len(failed) == 0 || o.request.Tests {
		return failed, err
	}
	request.Overlay = fix.Overlay{}
	for file := range failed {
		if request.Overlay[file], err = os.ReadFile(file); err != nil {
			return nil, err
		}
	}
	brokenBefore, err := govet.Compile(ctx, request)
	if err != nil {
		return nil, err
	}
	request.Overlay, request.Tests = overlay, false
	withoutTests, err := govet.Compile(ctx, request)
	for file := range brokenBefore {
		if withoutTests[file] == nil {
			delete(failed, file)
		}
	}
	return failed, err
}

func fixable(findings []record.Finding) (n int) {
	for _, f := range findings {
		if f.Fix != nil {
			n++
		}
	}
	return n
}
