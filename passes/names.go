package passes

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

// subject returns the user's name for what an event acts on.
func (c *checker) subject(n *flow.Node, otherwise string) string {
	if e := c.source.Subject(n.Pos()); e != nil && n.Local() {
		return cmp.Or(syntax.Text(e), otherwise)
	}
	if call := c.source.Call(n.Site()); call != nil {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && c.source.Info.Selections[method] != nil {
			return cmp.Or(syntax.Text(method.X), otherwise)
		}
	}
	return otherwise
}

// callee returns the user's name for the function called at pos.
func (c *checker) callee(pos token.Pos) string { return cmp.Or(c.source.Callee(pos), "the call") }

// contextName returns the user's name for a context.
func (c *checker) contextName(ctx *flow.Value) string {
	for _, alt := range ctx.Alts() {
		switch alt.Kind {
		case flow.Param:
			if id, ok := c.source.At(alt.Pos).(*ast.Ident); ok && c.source.IsContext(id) {
				return id.Name
			} else if ok {
				return id.Name + ".Context()"
			}
		case flow.Derived, flow.Related, flow.Result:
			for _, target := range slices.Concat(c.source.Targets(alt.Node.Site()), c.source.Targets(alt.Node.Pos())) {
				if c.source.IsContext(target) && !syntax.IsBlank(target) {
					return syntax.Text(target)
				}
			}
		case flow.Field:
			if models.Of(alt.Name).Effect == models.Ambient && alt.Args[0].Kind == flow.Param {
				return c.contextName(alt.Args[0])
			}
		}
		if homes := alt.Homes(); len(homes) > 0 {
			return models.Member(homes[0])
		}
	}
	return "the context"
}

// cause returns a clause that says what happens at an expiry.
func (c *checker) cause(expiry *flow.Node) string {
	switch ctx := expiry.Context(); {
	case ctx != nil && expiry.Local() && expiry.Wait.Name == "" && c.source.IsContext(c.source.Subject(expiry.Pos())):
		return c.subject(expiry, c.contextName(ctx)) + " ends"
	case ctx != nil:
		return c.contextName(ctx) + " ends"
	case expiry.Timed():
		return "the timeout passes"
	}
	return c.subject(expiry, "the channel") + " is closed"
}

// claimed returns a phrase for what a claim takes.
func (c *checker) claimed(claim lifetime.Claim) string {
	if claim.Kind == lifetime.Resource {
		if targets := c.source.Targets(claim.Pos()); len(targets) > 0 {
			return syntax.Text(targets[0])
		}
		return "what was opened"
	}
	noun := map[lifetime.Kind]string{
		lifetime.Permit: "the permit of ", lifetime.Slot: "the slot in ", lifetime.Tally: "the count in ",
		lifetime.Count: "the count in ", lifetime.Lock: "the lock on ", lifetime.Entry: "the entry in ",
	}
	return noun[claim.Kind] + c.subject(claim.Node, c.callee(claim.Site()))
}

// waited returns a phrase for a wait.
func (c *checker) waited(wait *flow.Node) string {
	arms := lifetime.Filter(wait.Arms, func(arm *flow.Node) bool { return arm.Op != flow.Default })
	switch {
	case !wait.Local() || wait.Name != "":
		return c.callee(wait.Pos())
	case len(arms) > 1:
		return "this select"
	case arms[0].Op == flow.Send:
		return "the send on " + c.subject(arms[0], "the channel")
	}
	return "the receive from " + c.subject(arms[0], "the channel")
}
