package govet

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// commandForModule returns a command for the module that holds dir. It leaves a
// workspace that does not list the module, where the go command would refuse it.
func commandForModule(ctx context.Context, req *Request, dir string) (*goCommand, error) {
	g, err := newGoCommand(ctx, req, dir)
	if err != nil {
		return nil, err
	}
	listed, err := workspaceModules(g.GOWORK)
	if err != nil || slices.ContainsFunc(listed, func(m string) bool { return sameFile(m, moduleRoot(dir)) }) {
		return g, nil
	}
	g.close()
	return newGoCommand(ctx, req, dir, "GOWORK=off")
}

// workspaceModules returns the directories that a go.work lists.
func workspaceModules(goWork string) ([]string, error) {
	data, err := os.ReadFile(goWork)
	if err != nil {
		return nil, err
	}
	work, err := modfile.ParseWork(goWork, data, nil)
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
