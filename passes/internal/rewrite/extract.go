package rewrite

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// extractHelper moves one statement into a function of its own.
func extractHelper(f *function) {
	at, captures, ok := f.pick(f.standsAlone)
	if !ok {
		return
	}
	s, name := at.Node(), freshName(addedPrefix, at.Node().Pos())
	f.replace(s.Pos(), s.End(), fmt.Sprintf("%s(%s)", name, captures.values()))
	f.insert(f.decl.Node().End(), fmt.Sprintf("\n\nfunc %s(%s) {\n%s\n}", name, captures.declarations(", "), f.text(s, captures.uses("")...)))
}

// closureToMethod turns one function literal into a method of a struct that holds what it captured.
func closureToMethod(f *function) {
	at, captures, ok := f.pick(is[*ast.FuncLit])
	if !ok {
		return
	}
	literal, name := at.Node(), freshName("closure", at.Node().Pos())
	f.replace(literal.Pos(), literal.End(), fmt.Sprintf("(&%s{%s}).%s", name, captures.values(), addedPrefix))
	f.insert(f.decl.Node().End(), fmt.Sprintf("\n\ntype %s struct{ %s }\n\nfunc (captured *%[1]s) %[3]s%s",
		name, captures.declarations("; "), addedPrefix, strings.TrimPrefix(f.text(literal, captures.uses("captured.")...), "func")))
}

// pick chooses a node that suits and can be moved out of the function.
func (f *function) pick(suits func(inspector.Cursor) bool) (chosen inspector.Cursor, its captures, ok bool) {
	seen := 0
	for at := range f.decl.Preorder() {
		if !suits(at) {
			continue
		}
		if captures, movable := f.captures(at); movable {
			if seen++; f.random.IntN(seen) == 0 {
				chosen, its = at, captures
			}
		}
	}
	return chosen, its, seen > 0
}

// standsAlone reports whether at is a statement that declares nothing for later ones,
// and does not depend on the function that runs it.
func (f *function) standsAlone(at inspector.Cursor) bool {
	switch at.Node().(type) {
	case *ast.ExprStmt, *ast.SendStmt, *ast.GoStmt, *ast.IfStmt, *ast.ForStmt, *ast.RangeStmt, *ast.SelectStmt, *ast.SwitchStmt:
	default:
		return false
	}
	if kind := at.ParentEdgeKind(); kind != edge.BlockStmt_List && kind != edge.CommClause_Body && kind != edge.CaseClause_Body {
		return false
	}
	if _, hasNext := at.NextSibling(); !hasNext && (is[*ast.ForStmt](at) || is[*ast.SelectStmt](at)) && f.hasResults(nearest(at)) {
		return false // it may be what ends the function
	}
	return !some(at, func(inner inspector.Cursor) bool {
		switch n := inner.Node().(type) {
		case *ast.ReturnStmt, *ast.DeferStmt:
			return nearest(inner) == nearest(at)
		case *ast.BranchStmt:
			return !at.Contains(f.target(inner))
		case *ast.Ident:
			return (n.Name == "recover" || n.Name == "panic") && nearest(inner) == nearest(at)
		}
		return false
	})
}

func (f *function) hasResults(function inspector.Cursor) bool {
	if literal, ok := function.Node().(*ast.FuncLit); ok {
		return f.Info.TypeOf(literal).(*types.Signature).Results().Len() > 0
	}
	return function.Node().(*ast.FuncDecl).Type.Results.NumFields() > 0
}
