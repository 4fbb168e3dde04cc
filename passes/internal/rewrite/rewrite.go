// Package rewrite changes the spelling of Go functions and keeps their meaning.
package rewrite

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/cancellint/cancellint/tools/inprocess"
)

// A Kind is one way to rewrite a function.
type Kind struct {
	Name    string
	rewrite func(*function)
}

// Kinds lists the rewrites.
var Kinds = []Kind{
	{"rename", renameLocals},
	{"helper", extractHelper},
	{"method", closureToMethod},
	{"switch", ifToSwitch},
	{"goto", forToGoto},
	{"log", addLogLines},
}

// addedPrefix starts the name of every function that a rewrite adds.
const addedPrefix = "extracted"

// Origin returns the name of the function that holds pos, or from which that code was extracted.
func Origin(file *ast.File, pos token.Pos) (name string) {
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && decl.Pos() <= pos && !strings.HasPrefix(decl.Name.Name, addedPrefix) {
			name = decl.Name.Name
		}
	}
	return name
}

// Apply rewrites each function of a file, and counts those that changed. The
// choices in a function depend only on the seed and on its name, so that new
// test data does not change what happens to the old.
func (k Kind) Apply(unit *inprocess.Unit, file *ast.File, source []byte, seed uint64) (rewritten []byte, changed int) {
	var edits []edit
	for decl := range inspector.New([]*ast.File{file}).Root().Preorder((*ast.FuncDecl)(nil)) {
		name := fnv.New64()
		name.Write([]byte(decl.Node().(*ast.FuncDecl).Name.Name))
		f := &function{Unit: unit, file: file, source: source, decl: decl, random: rand.New(rand.NewPCG(seed, name.Sum64()))}
		if k.rewrite(f); len(f.edits) > 0 {
			edits = append(edits, f.edits...)
			changed++
		}
	}
	return []byte(splice(file, source, edits, file.FileStart, file.FileEnd)), changed
}

// A function is a declaration that is being rewritten.
type function struct {
	*inprocess.Unit
	file   *ast.File
	source []byte
	decl   inspector.Cursor
	random *rand.Rand
	edits  []edit
}

type edit struct {
	start, end token.Pos
	text       string
}

func (f *function) replace(start, end token.Pos, text string) {
	f.edits = append(f.edits, edit{start, end, text})
}

func (f *function) insert(pos token.Pos, text string) { f.replace(pos, pos, text) }

// text returns the source of n, which may be nil, with the edits made.
func (f *function) text(n ast.Node, edits ...edit) string {
	if n == nil {
		return ""
	}
	return splice(f.file, f.source, edits, n.Pos(), n.End())
}

// freshName returns a name that belongs to the node at pos alone.
func freshName(prefix string, pos token.Pos) string { return fmt.Sprint(prefix, pos) }

// often passes over some sites, so that seeds mix old and new spellings differently.
func (f *function) often() bool { return f.random.IntN(4) > 0 }

func splice(file *ast.File, source []byte, edits []edit, from, to token.Pos) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end)) })
	var text strings.Builder
	for _, e := range append(edits, edit{start: to}) {
		text.Write(source[from-file.FileStart : e.start-file.FileStart])
		text.WriteString(e.text)
		from = e.end
	}
	return text.String()
}

func is[N ast.Node](at inspector.Cursor) bool {
	_, ok := at.Node().(N)
	return ok
}

func some(under inspector.Cursor, test func(inspector.Cursor) bool) bool {
	for at := range under.Preorder() {
		if test(at) {
			return true
		}
	}
	return false
}

// nearest returns the innermost node round at that is a function or of one of the given types.
func nearest(at inspector.Cursor, others ...ast.Node) inspector.Cursor {
	for outer := range at.Parent().Enclosing(append(others, (*ast.FuncLit)(nil), (*ast.FuncDecl)(nil))...) {
		return outer
	}
	return at
}
