package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/moby/sys/atomicwriter"
	"golang.org/x/mod/modfile"

	"github.com/cancellint/cancellint/internal/command/govet"
	"github.com/cancellint/cancellint/internal/finding/baseline"
	"github.com/cancellint/cancellint/internal/finding/record"
)

func (o *options) saveBaseline(result *govet.Result, complete bool) error {
	if !complete {
		return fmt.Errorf("%s was not written, because the analysis is incomplete", o.writeBaseline)
	}
	if err := writeFile(o.writeBaseline, baseline.Format(result.Findings)); err != nil {
		return err
	}
	say("wrote %s to %s", plural(len(result.Findings), "finding"), o.writeBaseline)
	return nil
}

// nameLooseFiles makes a baseline know a file that was named on the command line, which
// the go command puts in a package of its own, as it does when its package is named.
func nameLooseFiles(findings []record.Finding) {
	for i, f := range findings {
		if !strings.HasPrefix(f.Site.File, baseline.LoosePackage+"/") {
			continue
		}
		if name, ok := pathInModule(f.File); ok {
			findings[i].Site.File = name
		}
	}
}

// pathInModule returns the import path of a file's directory, with the file's name after it.
func pathInModule(file string) (string, bool) {
	below := filepath.Base(file)
	for dir := filepath.Dir(file); ; dir = filepath.Dir(dir) {
		if goMod, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			return path.Join(modfile.ModulePath(goMod), below), true
		}
		if dir == filepath.Dir(dir) {
			return "", false
		}
		below = path.Join(filepath.Base(dir), below)
	}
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
