package govet

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// commandForModule returns a command for the module that holds dir. It leaves a
// workspace that does not list the module, where the go command would refuse it.
func commandForModule(ctx context.Context, req *Request, dir string) (*goCommand, error) {
	g, err := newGoCommand(ctx, req, dir)
	if err != nil || !g.inWorkspace() {
		return g, err
	}
	if err := g.dropBrokenModules(); err != nil {
		g.close()
		return nil, err
	}
	if root := moduleRoot(dir); !g.dropped[root] && g.workspaceTakes(root) {
		return g, nil
	}
	g.close()
	return newGoCommand(ctx, req, dir, "GOWORK=off")
}

func (g *goCommand) inWorkspace() bool { return g.GOWORK != "" && g.GOWORK != "off" }

// workspaceTakes is also true if there is no go.work, or a broken one, of which the go command will tell.
func (g *goCommand) workspaceTakes(module string) bool {
	listed, err := workspaceModules(g.GOWORK)
	return err != nil || slices.ContainsFunc(listed, func(m string) bool { return sameFile(m, module) })
}

// dropBrokenModules hides from go.work the modules that the go command cannot load,
// since it would refuse all the others too.
func (g *goCommand) dropBrokenModules() error {
	work, err := readWorkspace(g.GOWORK)
	if err != nil {
		return nil // the go command will tell
	}
	g.dropped = map[string]bool{}
	for _, use := range slices.Clone(work.Use) {
		if use.Path == "" { // a repeat of one that was dropped
			continue
		}
		dir := usedDir(g.GOWORK, use)
		if !g.canLoad(dir) {
			g.dropped[dir] = true
			if err := work.DropUse(use.Path); err != nil {
				return err
			}
		}
	}
	if len(g.dropped) == 0 {
		return nil
	}
	work.Cleanup()
	return errors.Join(g.replace(g.GOWORK, modfile.Format(work.Syntax)), g.saveOverlay())
}

func (g *goCommand) canLoad(module string) bool {
	mod, err := readModule(module)
	if err != nil {
		return false
	}
	release, _, _ := strings.Cut(g.GOVERSION, " ")
	return mod.Go == nil || !version.IsValid(release) || version.Compare("go"+mod.Go.Version, release) <= 0
}

func readModule(dir string) (*modfile.File, error) {
	name := filepath.Join(dir, "go.mod")
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	mod, err := modfile.Parse(name, data, func(_, query string) (string, error) { return query, nil })
	if err == nil && mod.Module == nil {
		return nil, fmt.Errorf("%s has no module line", name)
	}
	return mod, err
}

func readWorkspace(goWork string) (*modfile.WorkFile, error) {
	data, err := os.ReadFile(goWork)
	if err != nil {
		return nil, err
	}
	return modfile.ParseWork(goWork, data, nil)
}

// workspaceModules returns the directories that a go.work lists.
func workspaceModules(goWork string) ([]string, error) {
	work, err := readWorkspace(goWork)
	if err != nil {
		return nil, err
	}
	var dirs []string
	for _, use := range work.Use {
		dirs = append(dirs, usedDir(goWork, use))
	}
	return dirs, nil
}

func usedDir(goWork string, use *modfile.Use) string {
	if filepath.IsAbs(use.Path) {
		return filepath.Clean(use.Path)
	}
	return filepath.Join(filepath.Dir(goWork), use.Path)
}

// moduleRoot returns the nearest directory, from dir upwards, that has a go.mod, or else "".
func moduleRoot(dir string) string {
	for !hasFile(dir, "go.mod") {
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

func hasFile(dir, name string) bool {
	info, err := os.Stat(filepath.Join(dir, name))
	return err == nil && !info.IsDir()
}

func sameFile(a, b string) bool {
	x, errA := os.Stat(a)
	y, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(x, y)
}
