package uncancelled

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/syntax"
)

// deferCancel defers the cancel function, if every use of the context is shown to be over by the return.
func deferCancel(source syntax.Package, derive *flow.Node) []analysis.TextEdit {
	site := derive.Site()
	assign := source.Statement(site)
	targets, values := syntax.Sides(assign)
	switch {
	case len(targets) != 2 || !source.EndsLine(assign):
		return nil // there is no line to put it on
	case values[0] != source.Call(site) || !source.IsContext(targets[0]):
		return nil
	case !givesOnlyCancel(derive):
		return nil
	case !canDeferCancel(source, derive):
		return nil
	}
	cancelType := source.Info.TypeOf(values[0]).(*types.Tuple).At(1).Type()
	signature, isFunc := cancelType.Underlying().(*types.Signature)
	if !isFunc {
		return nil
	}
	arguments := "()"
	if signature.Params().Len() > 0 {
		arguments = "(nil)" // a context's own cancel function takes nothing but a cause
	}
	name, edits := nameCancel(source, assign, cancelType)
	if name == "" {
		return nil
	}
	return append(edits, source.After(assign, "defer "+name+arguments))
}

// canDeferCancel reports whether a defer straight after the context is made is shown to be right.
func canDeferCancel(source syntax.Package, derive *flow.Node) bool {
	site := derive.Site()
	switch {
	case source.Loop(site) != nil, derive.Loop != nil && source.HasGoto(site):
		return false // the defers would pile up
	case source.HasFixedTest(site):
		return false // another platform may have other uses
	}
	return outliver(derive) == nil
}

// outliver returns an event by which the context may be needed after its function has returned, or nil.
func outliver(derive *flow.Node) *flow.Node {
	frame := derive.Frame
	for !frame.Own {
		frame = frame.Caller
	}
	// A helper may make one of several contexts, and a closure may be called more than once.
	for _, other := range derivesAt(derive.Graph(), derive.Site()) {
		if !other.Frame.Inside(frame) {
			return other
		}
		stay := lifetime.Stay{Values: []*flow.Value{other.Obj}, Start: other, Frame: frame}
		if cancel := other.Results[1]; len(other.Graph().On(cancel)) > 0 {
			// A defer changes nothing on a path that cancels anyway.
			stay.Over = func(n *flow.Node) bool { return n.Op == flow.Cancel && n.Obj == cancel }
		}
		if use := stay.Outliver(); use != nil {
			return use
		}
	}
	return nil
}

// givesOnlyCancel reports whether the function that comes with the context is always a context's own
// cancel function: never nil, and not one that does more.
func givesOnlyCancel(derive *flow.Node) bool {
	helper := derive.Frame.Entered()
	if helper == nil {
		return true
	}
	isOther := func(fn *flow.Value) bool {
		return fn.Kind != flow.CancelFunc || !slices.Contains(derivesAt(derive.Graph(), derive.Site()), fn.Args[0].Node)
	}
	return len(helper.Results) == 2 && !slices.ContainsFunc(helper.Results[1].Alts(), isOther)
}

// nameCancel returns the variable that an assignment puts the cancel function in, and the edits that make one if it is discarded.
func nameCancel(source syntax.Package, stmt ast.Stmt, cancelType types.Type) (string, []analysis.TextEdit) {
	targets, _ := syntax.Sides(stmt)
	id, ok := targets[1].(*ast.Ident)
	switch {
	case !ok:
		return "", nil
	case !syntax.IsBlank(id):
		return id.Name, nil
	}
	name := source.CancelName(stmt)
	rename := syntax.Replace(id.Pos(), id.End(), name)
	assign, isAssignment := stmt.(*ast.AssignStmt)
	switch {
	case !isAssignment || assign.Tok == token.DEFINE:
		return name, []analysis.TextEdit{rename}
	case source.HasGoto(assign.Pos()):
		return "", nil // it may not jump over a new variable
	case source.DeclaredHere(assign.Lhs[0]):
		return name, []analysis.TextEdit{rename, syntax.Insert(assign.TokPos, ":")}
	}
	// A short declaration would hide the context's variable behind a new one.
	named, ok := cancelType.(*types.Named)
	pkg := source.Imported(assign.Pos(), func(pkg *types.Package) bool { return pkg.Path() == "context" })
	if !ok || pkg == "" || named.Obj().Pkg().Path() != "context" {
		return "", nil
	}
	return name, []analysis.TextEdit{source.Before(assign, "var "+name+" "+pkg+"."+named.Obj().Name()), rename}
}
