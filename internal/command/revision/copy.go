package revision

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/cancellint/cancellint/internal/finding/record"
)

// fitOverlay reports whether the go command can see the base through an overlay on the working tree.
func (c changes) fitOverlay(top string) bool {
	for file, content := range c {
		dir, name := filepath.Dir(file), filepath.Base(file)
		switch {
		case c.replacesFileWithDirectory(top, file):
			return false
		case strings.Contains(filepath.ToSlash(strings.TrimPrefix(file, top)), "/testdata/"):
		case filepath.Ext(name) == ".go" && content != nil && !isDir(dir): // go vet runs in the package's directory
			return false
		case name == "modules.txt" && filepath.Base(dir) == "vendor": // it is read from disk
			return false
		case name == "go.work", name == "go.mod" && !isSameModule(file, content): // modules are found on disk
			return false
		}
	}
	return true
}

func (c changes) replacesFileWithDirectory(top, file string) bool {
	for dir := filepath.Dir(file); len(dir) > len(top); dir = filepath.Dir(dir) {
		if _, changed := c[dir]; changed {
			return true
		}
	}
	return false
}

func isSameModule(goMod string, before []byte) bool {
	now, _ := os.ReadFile(goMod)
	return modfile.ModulePath(now) == modfile.ModulePath(before)
}

// makeScratch returns a new directory. Its name is the same on each run if that is
// free, because the go command's cache knows a package by its directory.
func makeScratch(top string) (string, error) {
	dir := filepath.Join(os.TempDir(), fmt.Sprintf("cancellint-base-%.12s", record.Digest([]byte(top))))
	if os.Mkdir(dir, 0o700) != nil {
		return os.MkdirTemp("", "cancellint-base-")
	}
	return dir, nil
}

// writeCopy writes the base under scratch, at the path that the working tree has under the root.
func (b *Base) writeCopy(ctx context.Context) error {
	if err := os.MkdirAll(b.inCopy(b.top), 0o777); err != nil {
		return err
	}
	// These come before any symbolic link, through which a write could reach the user's files.
	for file, content := range b.changes {
		if content == nil {
			continue
		}
		if err := write(b.inCopy(file), content); err != nil {
			return err
		}
	}
	b.linkSurroundings()
	// With the separator, the walk enters a top that is itself a link.
	return filepath.WalkDir(b.top+string(filepath.Separator), func(path string, e fs.DirEntry, err error) error {
		_, changed := b.changes[path]
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil: // the go command will tell, if it needs what cannot be read
			return nil
		case e.IsDir() && b.isBallast(path):
			return fs.SkipDir
		case e.IsDir(), changed, exists(b.inCopy(path)):
			return nil
		}
		return b.copyFile(path, e)
	})
}

// isBallast recognises a directory that may be large, and that a build does not read.
func (b *Base) isBallast(dir string) bool {
	switch {
	case within(dir, b.Dir):
		return false
	case filepath.Base(dir) == ".git", filepath.Base(dir) == "node_modules", dir == b.scratch:
		return true
	}
	return isGoCache(dir)
}

func (b *Base) copyFile(file string, e fs.DirEntry) error {
	if e.Type() == fs.ModeSymlink {
		target, err := os.Readlink(file)
		return errors.Join(err, os.MkdirAll(filepath.Dir(b.inCopy(file)), 0o777), os.Symlink(target, b.inCopy(file)))
	}
	const largestSource = 16 << 20
	info, err := e.Info()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	var content []byte // a file that can only be embedded need only exist
	if info.Size() <= largestSource || filepath.Ext(file) == ".go" {
		if content, err = os.ReadFile(file); err != nil {
			return nil
		}
	}
	return write(b.inCopy(file), content)
}

// linkSurroundings lets a replace line or a go.work reach what lies outside the repository.
// If a link that is needed cannot be made, the go command will tell.
func (b *Base) linkSurroundings() {
	for dir := b.top; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		entries, _ := os.ReadDir(filepath.Dir(dir))
		for _, e := range entries {
			if other := filepath.Join(filepath.Dir(dir), e.Name()); other != dir {
				os.Symlink(other, b.inCopy(other))
			}
		}
	}
}

// inCopy returns where the base has a path of the working tree.
func (b *Base) inCopy(path string) string {
	if b.scratch == "" {
		return path
	}
	return filepath.Join(b.scratch, strings.TrimPrefix(path, filepath.VolumeName(path)))
}

// outOfCopy undoes inCopy, for each path in a text.
func (b *Base) outOfCopy(text string) string { return strings.ReplaceAll(text, b.inCopy(b.top), b.top) }

func write(file string, content []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, content, 0o666))
}

// within reports whether the path is the directory, or lies under it.
func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}
