package govet

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// modulesUnder returns where to start in each module that has Go files under top:
// the module's root, or top itself for the module that holds it.
func (r *run) modulesUnder(top string, env settings) (dirs []string, errs []error) {
	errs = r.walk(top, env, func(file, module string) {
		if module == "" || filepath.Ext(file) != ".go" {
			return
		}
		if !within(top, module) {
			module = top
		}
		if !slices.Contains(dirs, module) && !r.Excluded(file) {
			dirs = append(dirs, module)
		}
	})
	slices.Sort(dirs)
	return dirs, errs
}

// packageDirs names one by one the directories in the job's modules that have Go files.
func (j *job) packageDirs() (patterns []string) {
	for _, root := range j.roots {
		own := moduleRoot(root)
		j.walk(root, j.settings, func(file, module string) { // the plan has told of its errors
			if module == own && filepath.Ext(file) == ".go" {
				patterns = append(patterns, localPattern(j.dir, filepath.Dir(file)))
			}
		})
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

// localPattern spells a path for a go command that runs in dir.
func localPattern(dir, path string) string {
	rel, err := filepath.Rel(dir, path)
	if err != nil {
		return path
	}
	return "./" + filepath.ToSlash(rel)
}

// walk visits the files under top that ./... would reach if it did not stop at
// other modules, each with the root of its module, or "".
func (r *run) walk(top string, env settings, visit func(file, module string)) (errs []error) {
	var walk func(dir string, m module)
	walk = func(dir string, m module) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			errs = append(errs, err)
		}
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" && !e.IsDir() }) {
			m = moduleAt(dir)
		}
		for _, e := range entries {
			path := filepath.Join(dir, e.Name())
			switch {
			case strings.HasPrefix(e.Name(), "."), strings.HasPrefix(e.Name(), "_"):
			case !e.IsDir():
				visit(path, m.root)
			case e.Name() == "testdata", e.Name() == "vendor":
			case path == env.GOMODCACHE, path == env.GOROOT: // CI often keeps them in the checkout
			case m.ignores(path), r.Excluded(path):
			default:
				walk(path, m)
			}
		}
	}
	walk(top, moduleAt(moduleRoot(top)))
	return errs
}

type module struct {
	root    string
	ignored []string // the paths of its ignore directives
}

func moduleAt(root string) module {
	m := module{root: root}
	if mod, err := readModule(root); root != "" && err == nil {
		for _, ignore := range mod.Ignore {
			m.ignored = append(m.ignored, ignore.Path)
		}
	}
	return m
}

// ignores follows go.mod: ./x is that directory at the top, and x one at any depth.
func (m module) ignores(dir string) bool {
	return slices.ContainsFunc(m.ignored, func(path string) bool {
		if strings.HasPrefix(path, "./") {
			return dir == filepath.Join(m.root, path)
		}
		return strings.HasSuffix(strings.TrimPrefix(dir, m.root), filepath.Join("/", path))
	})
}
