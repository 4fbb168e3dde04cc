package cli

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
	"github.com/rogpeppe/go-internal/diff"

	"github.com/cancellint/cancellint/internal/command/fix"
	"github.com/cancellint/cancellint/internal/command/govet"
	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/source"
)

// fixAll applies the fixes and returns a fresh result, whose positions fit the new files.
// It goes round again only for fixes that had to give way to one that they overlap.
func (o *options) fixAll(ctx context.Context, result *govet.Result) (*govet.Result, error) {
	for {
		changes, err := fix.Plan(result.Findings)
		if err != nil || changes == nil {
			return result, err
		}
		for _, c := range changes {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if err := writeFile(c.File, c.After); err != nil {
				return nil, err
			}
			say("fixed %s in %s", plural(c.Fixes, "finding"), source.Short(o.dir, c.File))
		}
		waiting := fixable(result.Findings) - made(changes)
		before := len(result.Findings)
		if result, err = o.analyse(ctx); err != nil || waiting == 0 || len(result.Findings) >= before {
			return result, err
		}
	}
}

func (o *options) printDiff(findings []record.Finding) error {
	changes, err := fix.Plan(findings)
	if err != nil {
		return err
	}
	for _, c := range changes {
		name := filepath.ToSlash(source.Short(o.dir, c.File))
		if _, err := os.Stdout.Write(diff.Diff("a/"+name, c.Before, "b/"+name, c.After)); err != nil {
			return err
		}
	}
	if left := len(findings) - made(changes); left > 0 {
		say("the patch leaves %s", plural(left, "finding"))
	}
	return nil
}

func fixable(findings []record.Finding) (n int) {
	for _, f := range findings {
		if f.Fix != nil {
			n++
		}
	}
	return n
}

func made(changes []fix.Change) (n int) {
	for _, c := range changes {
		n += c.Fixes
	}
	return n
}

// writeFile replaces a file whole or not at all. It keeps the file's mode, and a link to it.
func writeFile(name string, content []byte) error {
	target, mode := name, fs.FileMode(0o644)
	if info, err := os.Stat(name); err == nil {
		mode = info.Mode().Perm()
		if target, err = filepath.EvalSymlinks(name); err != nil {
			return err
		}
	}
	if err := atomicwriter.WriteFile(target, content, mode); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return nil
}
