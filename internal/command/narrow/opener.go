package narrow

import (
	"bytes"
	"cmp"
	"go/ast"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
)

// An Opener gives go/importer the export data that some files need.
type Opener struct {
	selected map[string]map[string]bool // by the name before the dot
	aliases  map[string][]string        // by import path
	suffixes []string
	buffer   []byte
}

// For returns the Opener for a package's files. Beside each member that they name, it keeps those
// whose names go on with one of the suffixes. The paths are those that the imports stand for.
func For(files []*ast.File, paths map[string]string, suffixes []string) *Opener {
	o := &Opener{selected: map[string]map[string]bool{}, aliases: map[string][]string{}, suffixes: suffixes}
	for _, file := range files {
		for _, spec := range file.Imports {
			if written, _ := strconv.Unquote(spec.Path.Value); spec.Name != nil {
				path := cmp.Or(paths[written], written)
				o.aliases[path] = append(o.aliases[path], spec.Name.Name)
			}
		}
		ast.Inspect(file, o.note)
	}
	return o
}

func (o *Opener) note(n ast.Node) bool {
	if selector, ok := n.(*ast.SelectorExpr); ok {
		if id, ok := selector.X.(*ast.Ident); ok {
			if o.selected[id.Name] == nil {
				o.selected[id.Name] = map[string]bool{}
			}
			o.selected[id.Name][selector.Sel.Name] = true
		}
	}
	return true
}

// Open returns the export data of a package from its archive. It is good until the next call.
func (o *Opener) Open(path, archive string) (io.ReadCloser, error) {
	file, err := os.Open(archive)
	if err != nil {
		return nil, err
	}
	size, ok := exportedSize(file)
	if !ok || slices.Contains(o.aliases[path], ".") {
		return file, nil
	}
	defer file.Close()
	o.buffer = slices.Grow(o.buffer[:0], size)[:size]
	if _, err := io.ReadFull(file, o.buffer); err != nil {
		return nil, err
	}
	shorten(o.buffer, func(pkg, member []byte) bool {
		isSelectedFrom := func(alias string) bool { return o.isAmong(o.selected[alias], member) }
		return o.isAmong(o.selected[string(pkg)], member) || slices.ContainsFunc(o.aliases[path], isSelectedFrom)
	})
	return io.NopCloser(bytes.NewReader(o.buffer)), nil
}

func (o *Opener) isAmong(selected map[string]bool, member []byte) bool {
	return selected[string(member)] || slices.ContainsFunc(o.suffixes, func(suffix string) bool {
		return selected[string(bytes.TrimSuffix(member, []byte(suffix)))]
	})
}

// exportedSize returns where the first member of an archive ends, if that is the export data. Machine code follows.
func exportedSize(archive io.ReaderAt) (int, bool) {
	const sizeFrom, sizeUntil, headSize = 56, 66, 68
	head := make([]byte, headSize)
	if _, err := archive.ReadAt(head, 0); err != nil || !bytes.HasPrefix(head, []byte("!<arch>\n__.PKGDEF")) {
		return 0, false
	}
	size, err := strconv.Atoi(strings.TrimSpace(string(head[sizeFrom:sizeUntil])))
	return headSize + size, err == nil
}
