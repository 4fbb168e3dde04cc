package fix

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/cancellint/cancellint/internal/finding/source"
)

// Patch returns the changes in the form that git apply takes in dir.
func Patch(dir string, changes []Change) ([]byte, error) {
	// To git a symbolic link holds only a path, so the patch is for what it leads to.
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	var patch []byte
	done := map[string]bool{}
	for _, c := range changes {
		target, err := filepath.EvalSymlinks(c.File)
		if err != nil {
			return nil, err
		}
		if name := filepath.ToSlash(source.Short(dir, target)); !done[name] {
			done[name] = true
			patch = append(patch, diff.Diff(quote("a/"+name), c.Before, quote("b/"+name), c.After)...)
		}
	}
	return patch, nil
}

// quote spells a file's name as git does. Go's own quoting has escapes that git does not read.
func quote(name string) string {
	isOdd := func(r rune) bool { return source.Acts(r) || r == '"' || r == '\\' }
	if !strings.ContainsFunc(name, isOdd) {
		return name
	}
	var quoted strings.Builder
	for _, b := range []byte(name) {
		if b > '~' || isOdd(rune(b)) {
			fmt.Fprintf(&quoted, `\%03o`, b)
		} else {
			quoted.WriteByte(b)
		}
	}
	return `"` + quoted.String() + `"`
}
