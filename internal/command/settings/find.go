package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Name is that of the file.
const Name = ".cancellint.yml"

// Find returns the nearest file, from the absolute directory dir up to the top of its project, or "".
func Find(dir string) (string, error) {
	for _, dir := range upToTop(dir) {
		if has(dir, Name) {
			return filepath.Join(dir, Name), nil
		}
		if other := ".cancellint.yaml"; has(dir, other) {
			return "", fmt.Errorf("%s is not read; rename it to %s", filepath.Join(dir, other), Name)
		}
	}
	return "", nil
}

// upToTop ends at the top of the repository or, outside one, of the outermost module or workspace.
// A stray file further up must not hide a project's findings.
func upToTop(dir string) []string {
	dirs := []string{dir}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		dirs = append(dirs, filepath.Dir(dir))
	}
	if i := slices.IndexFunc(dirs, func(dir string) bool { return has(dir, ".git", ".hg", ".jj") }); i >= 0 {
		return dirs[:i+1]
	}
	for len(dirs) > 1 && !has(dirs[len(dirs)-1], "go.mod", "go.work") {
		dirs = dirs[:len(dirs)-1]
	}
	return dirs
}

func has(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	})
}
