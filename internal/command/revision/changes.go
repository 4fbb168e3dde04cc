package revision

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// changes turn the working tree into the base. They hold the base's content of each
// file that differs, by absolute name, and nil for one that the base did not have.
type changes map[string][]byte

// The modes that git gives to what is no regular file.
const (
	absent    = "000000"
	symlink   = "120000"
	submodule = "160000"
)

// gather adds what differs between a commit and the working tree. Files that git ignores
// are left as they are, since generated code among them may be needed to build either.
func (c changes) gather(ctx context.Context, r repository, commit string) error {
	untracked, err := r.list(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	caches := goCaches{r.top: false}
	for _, name := range untracked {
		if file := filepath.Join(r.top, name); !caches.hold(filepath.Dir(file)) {
			c.remove(file)
		}
	}
	diff, err := r.list(ctx, "diff-index", "-z", "--raw", "--no-renames", "--ignore-submodules=none", commit, "--")
	if err != nil {
		return err
	}
	var files, objects, links []string
	for entry := range slices.Chunk(diff, 2) {
		fields := strings.Fields(strings.TrimPrefix(entry[0], ":"))
		file, mode, object := filepath.Join(r.top, entry[1]), fields[0], fields[2]
		switch mode {
		case absent:
			c.remove(file)
		case submodule:
			if err := c.gatherSubmodule(ctx, file, object); err != nil {
				return fmt.Errorf("in the submodule %s: %w", entry[1], err)
			}
		case symlink:
			links = append(links, file)
			fallthrough
		default:
			files, objects = append(files, file), append(objects, object)
		}
	}
	contents, err := r.contents(ctx, objects)
	if err != nil {
		return err
	}
	for i, file := range files {
		c[file] = contents[i]
	}
	for _, link := range links {
		c.follow(link)
	}
	for _, file := range files { // git also lists a file that was only touched
		if now, err := os.ReadFile(file); err == nil && bytes.Equal(now, c[file]) {
			delete(c, file)
		}
	}
	return nil
}

func (c changes) gatherSubmodule(ctx context.Context, dir, commit string) error {
	if !exists(filepath.Join(dir, ".git")) {
		return nil // it is not checked out
	}
	return c.gather(ctx, repository{top: dir, submodule: true}, commit)
}

// remove takes a file, or a repository inside this one, which git lists as a whole.
func (c changes) remove(path string) {
	filepath.WalkDir(path, func(file string, e fs.DirEntry, err error) error {
		switch {
		case err != nil: // it is not there, or the go command will tell
		case e.IsDir() && e.Name() == ".git":
			return fs.SkipDir
		case !e.IsDir():
			c[file] = nil
		}
		return nil
	})
}

// follow replaces the text of a symbolic link with the content of the file that it named.
func (c changes) follow(link string) {
	target := string(c[link])
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(link), target)
	}
	if c[link] = c.read(target); c[link] == nil {
		delete(c, link)
	}
}

// read returns the content of a file in the base, or nil.
func (c changes) read(file string) []byte {
	content, changed := c[file]
	if !changed {
		content, _ = os.ReadFile(file)
	}
	return content
}

// goCaches notes which directories lie in Go's module or build cache, which CI often keeps in the checkout.
type goCaches map[string]bool

func (g goCaches) hold(dir string) bool {
	held, known := g[dir]
	if !known {
		held = g.hold(filepath.Dir(dir)) || isGoCache(dir)
		g[dir] = held
	}
	return held
}

func isGoCache(dir string) bool {
	if versions, _ := filepath.Glob(filepath.Join(dir, "cache/download/*/*/*/@v")); versions != nil {
		return true
	}
	return exists(filepath.Join(dir, "trim.txt")) && isDir(filepath.Join(dir, "ff"))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
