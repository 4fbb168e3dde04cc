package judge

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/syntax"
)

// Subject returns the user's name for what an event acts on.
func (f *Function) Subject(n *flow.Node, otherwise string) string {
	if e := f.Source.Subject(n.Pos()); e != nil && n.Local() {
		return cmp.Or(syntax.Text(e), otherwise)
	}
	if call := f.Source.Call(n.Site()); call != nil {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && f.Source.Info.Selections[method] != nil {
			return cmp.Or(syntax.Text(method.X), otherwise)
		}
	}
	return otherwise
}

// Callee returns the user's name for the function called at pos.
func (f *Function) Callee(pos token.Pos) string { return cmp.Or(f.Source.Callee(pos), "the call") }

// ContextName returns the user's name for a context.
func (f *Function) ContextName(ctx *flow.Value) string {
	for _, alt := range ctx.Alts() {
		switch alt.Kind {
		case flow.Param:
			if id, ok := f.Source.At(alt.Pos).(*ast.Ident); ok {
				if !f.Source.IsNamed(alt.Pos) {
					return "the caller's context"
				}
				return id.Name + f.wayToContext(alt, id)
			}
		case flow.Derived, flow.Related, flow.Result:
			for _, target := range slices.Concat(f.Source.Targets(alt.Node.Site()), f.Source.Targets(alt.Node.Pos())) {
				if f.Source.IsContext(target) && !syntax.IsBlank(target) {
					return syntax.Text(target)
				}
			}
		case flow.Field:
			if models.Of(alt.Name).Effect == models.Ambient && alt.Args[0].Kind == flow.Param {
				return f.ContextName(alt.Args[0])
			}
			if owners := alt.Owners(); lifetime.IsRouter(owners[len(owners)-1]) {
				return f.ContextName(owners[len(owners)-1])
			}
		}
		if homes := alt.Homes(); len(homes) > 0 {
			return models.Member(homes[0])
		}
	}
	return "the context"
}

// wayToContext returns what follows a parameter's name in the expression for its context.
func (f *Function) wayToContext(param *flow.Value, id *ast.Ident) string {
	switch {
	case models.IsGin(param.Type()):
		return ".Request.Context()"
	case lifetime.IsRouter(param):
		return ".Request().Context()"
	case f.Source.IsContext(id):
		return ""
	}
	return ".Context()"
}

// Expiry returns a clause that says what happens at an expiry.
func (f *Function) Expiry(expiry *flow.Node) string {
	if name := f.passedContext(expiry); name != "" {
		return name + " ends"
	}
	switch ctx := expiry.Context(); {
	case ctx != nil && expiry.Local() && expiry.Wait.Name == "" && f.Source.IsContext(f.Source.Subject(expiry.Pos())):
		return f.Subject(expiry, f.ContextName(ctx)) + " ends"
	case ctx != nil:
		return f.ContextName(ctx) + " ends"
	case expiry.Timed():
		return "the timeout passes"
	}
	return f.Subject(expiry, "the channel") + " is closed"
}

// passedContext returns the text of the argument by which a callee got the context of its arm, or "".
func (f *Function) passedContext(arm *flow.Node) string {
	callee := arm.Frame.Entered()
	if callee == nil || arm.Context() == nil || !slices.Contains(callee.Args, arm.Context()) {
		return ""
	}
	call := f.Source.Call(callee.Call)
	if call == nil {
		return ""
	}
	contexts := slices.DeleteFunc(slices.Clone(call.Args), func(arg ast.Expr) bool { return !f.Source.IsContext(arg) })
	if len(contexts) != 1 {
		return ""
	}
	return syntax.Text(contexts[0])
}

// Claimed returns a phrase for what a claim takes.
func (f *Function) Claimed(claim lifetime.Claim) string {
	if claim.Kind == lifetime.Resource {
		if targets := f.Source.Targets(claim.Pos()); len(targets) > 0 {
			return syntax.Text(targets[0])
		}
		return "what was opened"
	}
	noun := map[lifetime.Kind]string{
		lifetime.Permit: "the permit of ", lifetime.Slot: "the slot in ", lifetime.Tally: "the count in ",
		lifetime.Count: "the count in ", lifetime.Lock: "the lock on ", lifetime.Entry: "the entry in ",
	}
	return noun[claim.Kind] + f.Subject(claim.Node, f.Callee(claim.Site()))
}

// Waited returns a phrase for a wait.
func (f *Function) Waited(wait *flow.Node) string {
	arms := lifetime.Filter(wait.Arms, func(arm *flow.Node) bool { return arm.Op != flow.Default })
	switch {
	case !wait.Local() || wait.Name != "":
		return f.Callee(wait.Pos())
	case len(arms) > 1:
		return "this select"
	case arms[0].Op == flow.Send:
		return "the send on " + f.Subject(arms[0], "the channel")
	}
	return "the receive from " + f.Subject(arms[0], "the channel")
}

// LoopPos returns the position of a loop's statement.
func (f *Function) LoopPos(l *flow.Loop) token.Pos {
	pos := l.Head.Pos()
	for _, n := range f.Source.Path(pos) {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return n.Pos()
		}
	}
	return pos
}
