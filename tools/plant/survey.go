package main

import (
	"cmp"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/packages"

	"github.com/cancellint/cancellint/tools/inprocess"
)

// kinds lists the defects. Each returns the edits that plant it at a node, or nil if that is no site.
var kinds = []struct {
	name string
	try  func(*code, inspector.Cursor) []edit
}{
	{"cancel", dropCancel},
	{"break", returnToBreak},
	{"buffer", removeBuffer},
	{"giveback", removeGiveBack},
	{"release", moveRelease},
	{"grace", removeGrace},
}

// code is a package in which to look for sites.
type code struct {
	*inprocess.Unit
	mentions map[types.Object][]inspector.Cursor // declarations included
}

// survey returns every plant that the package has a site for.
func survey(pkg *packages.Package, unit *inprocess.Unit) (plants []plant) {
	root := inspector.New(unit.Files).Root()
	c := &code{unit, map[types.Object][]inspector.Cursor{}}
	for id := range root.Preorder((*ast.Ident)(nil)) {
		if obj := c.object(id.Node().(*ast.Ident)); obj != nil {
			c.mentions[obj] = append(c.mentions[obj], id)
		}
	}
	for function := range root.Preorder((*ast.FuncDecl)(nil)) {
		decl, file := function.Node().(*ast.FuncDecl), function.Parent().Node().(*ast.File)
		if ast.IsGenerated(file) || decl.Recv == nil && (decl.Name.Name == "main" || decl.Name.Name == "TestMain") {
			continue
		}
		for node := range function.Preorder() {
			for _, kind := range kinds {
				if edits := kind.try(c, node); edits != nil {
					at := unit.Fset.PositionFor(node.Node().Pos(), false)
					plants = append(plants, plant{
						stratum: stratum{kind.name, filesOf(at.Filename)}, pkg: pkg, at: at, function: decl.Name.Name,
						file: slices.Index(unit.Files, file), decl: function.ParentEdgeIndex(), edits: edits,
					})
				}
			}
		}
	}
	return plants
}

// An edit replaces the bytes between two offsets.
type edit struct {
	start, end int
	text       string
}

func (c *code) replace(start, end token.Pos, text string) edit {
	file := c.Fset.File(start)
	return edit{file.Offset(start), file.Offset(end), text}
}

func (c *code) remove(n ast.Node) edit { return c.replace(n.Pos(), n.End(), "") }

func (c *code) text(n ast.Node) string {
	var text strings.Builder
	_ = format.Node(&text, c.Fset, n) // a Builder does not fail
	return text.String()
}

func apply(source []byte, edits []edit) []byte {
	for _, e := range slices.SortedFunc(slices.Values(edits), func(a, b edit) int { return cmp.Compare(b.start, a.start) }) {
		source = slices.Concat(source[:e.start], []byte(e.text), source[e.end:])
	}
	return source
}
