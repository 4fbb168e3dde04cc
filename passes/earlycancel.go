package passes

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func init() { unported["earlycancel"] = checkEarlyCancelRule }

// checkEarlyCancelRule reports a cancel that runs while something still needs the context.
func checkEarlyCancelRule(c *checker) {
	handOffs := map[*flow.Value][]handedWork{}
	for _, cancel := range c.All(flow.Cancel) {
		for _, ctx := range lifetime.Cancelled(cancel) {
			if ctx.Node.Task != cancel.Task || cancel.Obj.Kind == flow.Content || c.endsProcess(cancel.Task) || lifetime.EndsAtBirth(cancel) {
				continue
			}
			if !flow.Own(ctx.Node, cancel) {
				_ = c.bindsInCallback(ctx, cancel) && c.cancelsResult(cancel, ctx)
				continue
			}
			if _, known := handOffs[ctx]; !known {
				handOffs[ctx] = c.unawaitedWork(ctx)
			}
			_ = c.cancelsResult(cancel, ctx) || c.cancelsKept(cancel, ctx) || c.cancelsTask(cancel, ctx, handOffs[ctx])
		}
	}
}

// bindsInCallback reports whether a callee that limits a call runs code of the function's own that binds a result to ctx.
func (c *checker) bindsInCallback(ctx *flow.Value, cancel *flow.Node) bool {
	between := c.Nodes[ctx.Node.ID:max(ctx.Node.ID, cancel.ID)]
	return (!isConditional(cancel, ctx) || cancel.Deferred != nil) &&
		anyOf(between, func(n *flow.Node) bool { return n.Frame.Own && n.Model.Has(models.Bound) })
}

// isConditional reports whether a cancel depends on a test that its function makes after making ctx.
func isConditional(cancel *flow.Node, ctx *flow.Value) bool {
	return lifetime.Above(cancel, func(n *flow.Node) bool { return lifetime.Branches(n) && n.ID > ctx.Node.ID && n.Frame == cancel.Frame }) != nil
}

// isSpecialCase reports whether one branch of a function makes ctx and cancels it straight away, or with a cause.
func isSpecialCase(cancel *flow.Node, ctx *flow.Value) bool {
	givesCause := len(cancel.Args) == 1 && cancel.Args[0].Kind != flow.Zero
	return (lifetime.FollowsAtOnce(cancel, ctx.Node) || givesCause) && lifetime.Above(cancel, lifetime.Branches) != nil
}

// cancelsResult reports a result that is returned or read after the context that it depends on is cancelled.
func (c *checker) cancelsResult(cancel *flow.Node, ctx *flow.Value) bool {
	if !c.mayDependOn(ctx) {
		return false
	}
	var needy *flow.Value
	use := flow.From(cancel).Search(func(p *flow.Path) bool {
		returns := p.Op == flow.Return && p.Frame.Own && (p.Ends() || p.Frame == ctx.Node.Frame.Owner())
		if p.Op == flow.Return && (!returns || lifetime.Failed(p)) {
			return false
		}
		for _, arg := range neededBy(p.Node) {
			needy = c.dependent(p.Value(arg), ctx)
			if needy != nil && (returns || needy.Kind == flow.Result && needy.Node.ID < cancel.ID) {
				return true
			}
		}
		return false
	}, func(p *flow.Path) bool {
		return p.Node == ctx.Node || p.Op == flow.Again || p.Op == flow.Derive && p.Frame == ctx.Node.Frame
	})
	if use == nil {
		return false
	}
	onFailure := func(n *flow.Node) bool {
		return n.AssumesFailure() && n.ID > ctx.Node.ID
	}
	if use.Op == flow.Return && lifetime.ReturnsError(use.Frame) && lifetime.Above(cancel, onFailure) != nil {
		return false
	}
	if (needy.Kind == flow.Object || needy.Kind == flow.Channel || needy.Kind == flow.Func) && (cancel.Deferred == nil || !cancel.Deferred.Frame.Own) {
		return false
	}
	if needy.Class == sketch.Context && cancel.Deferred == nil && (isConditional(cancel, ctx) || isSpecialCase(cancel, ctx) || cancel.Obj.Kind == flow.Choice) {
		return false // it hands back a context that has ended, to say so
	}
	if needy.Kind == flow.Result && (!needy.Node.Precedes(cancel) || c.isConsumed(needy, cancel)) {
		return false
	}
	name, what := c.contextName(ctx), "the result that keeps it"
	switch {
	case needy.Class == sketch.Context && needy.Kind != flow.Object:
		what = "the returned context"
	case needy.Kind == flow.Func:
		what = "the returned function"
	case needy.Kind == flow.Channel:
		what = "the channel that is filled under it"
	case needy.Kind == flow.Result:
		what = "the result of " + c.callee(needy.Node.Site())
	}
	c.report(cancel.Site(), "%s is cancelled before %s is used, so that use fails", name, what).
		step(cmp.Or(needy.Node, ctx.Node), "this depends on %s", name).step(cancel, "it is cancelled here").
		step(use.Node, "and still needed after this").
		advise("finish with the result before cancelling, or hand the cancel function on with it").about(ctx.Node.Site()).
		strictIf(c.InTest && (needy.Kind != flow.Result || cancel.Deferred == nil))
	return true
}

// mayDependOn reports whether anything that the function returns or reads may stop working when ctx ends.
func (c *checker) mayDependOn(ctx *flow.Value) bool {
	type question struct{}
	return flow.Remember(c.Graph, question{}, func() map[*flow.Value]bool {
		needed := map[*flow.Value]bool{}
		for _, n := range c.Nodes {
			for _, arg := range neededBy(n) {
				if arg.Class == sketch.Error || arg.Class.Scalar() {
					continue
				}
				for _, part := range arg.Held() {
					for _, user := range append(laterUses(part), responseOf(part)) {
						for _, ctx := range lifetime.Lineage(user) {
							needed[ctx] = true
						}
					}
				}
			}
		}
		return needed
	})[ctx]
}

// neededBy returns what n returns or reads, or the reader that it keeps for later.
func neededBy(n *flow.Node) []*flow.Value {
	switch {
	case n.Op == flow.Return && n.Frame.Own, n.Model.Has(models.Reads | models.Draws):
		return n.Args
	case n.Op == flow.Store && n.Frame.Own && !n.Obj.Local() && n.Val.Kind == flow.Result && n.Val.Class != sketch.Pointer:
		return []*flow.Value{n.Val}
	}
	return nil
}

// responseOf returns the response whose body v is, or else v.
func responseOf(v *flow.Value) *flow.Value {
	if v.Kind == flow.Content && v.Args[0].Name == "net/http.Response.Body" {
		return v.Args[0].Args[0]
	}
	return v
}

// dependent returns the part of v that stops working when ctx ends, or nil.
func (c *checker) dependent(v, ctx *flow.Value) *flow.Value {
	if v.Class == sketch.Error || v.Class.Scalar() || v.Kind == flow.Choice {
		return nil
	}
	for _, part := range v.Held() {
		switch part = responseOf(part); {
		case part.Kind == flow.Result && part.Int == 0 && part.Node.Model.Has(models.Bound) && lifetime.Descends(part, ctx):
			if part.Class == sketch.Error {
				continue
			}
			if part == v || v.Kind == flow.Func || !part.Node.Model.Has(models.Carries) || c.isStarted(part) {
				return part
			}
		case part == v && slices.Contains(lifetime.CertainLineage(v), ctx):
			return v
		case part == v && slices.ContainsFunc(laterUses(v), func(used *flow.Value) bool { return slices.Contains(lifetime.CertainLineage(used), ctx) }):
			return v
		case part.Kind == flow.Object && part == v && c.keepsForLater(part, ctx):
			return part
		}
	}
	return nil
}

// laterUses returns the contexts under which a function will do its work, or a goroutine goes on filling a channel.
func laterUses(v *flow.Value) (contexts []*flow.Value) {
	if task := v.Task(); task != nil {
		for _, call := range lifetime.Filter(task.Nodes, lifetime.StartsWork) {
			contexts = append(contexts, lifetime.Uses(call)...)
		}
	}
	if v.Kind != flow.Channel {
		return contexts
	}
	for _, send := range v.Stores() {
		if send.Task.Mode == flow.Goroutine && send.Loop != nil {
			for _, arm := range lifetime.Filter(send.Task.Nodes, lifetime.Is(flow.Recv)) {
				contexts = append(contexts, lifetime.Uses(arm)...)
			}
		}
	}
	return contexts
}

const startCommand = "os/exec.Cmd.Start"

func (c *checker) isStarted(command *flow.Value) bool {
	return anyOf(c.All(flow.Call), func(n *flow.Node) bool { return n.Name == startCommand && n.Args[0] == command })
}

// keepsForLater reports whether an object has ctx in a field that something may use for more than its values.
func (c *checker) keepsForLater(object, ctx *flow.Value) bool {
	for _, field := range object.Parts() {
		stores := field.Stores()
		if len(stores) != 1 || stores[0].Op != flow.Store || !endsWith(stores[0].Val, ctx) {
			continue
		}
		users, all := c.Package.Users(field.Name)
		if !all || slices.ContainsFunc(users, func(g *flow.Graph) bool {
			return g.Func != c.Func && anyOf(g.Nodes, func(n *flow.Node) bool { return usesAt(n, field.Name) })
		}) {
			return true
		}
	}
	return false
}

// endsWith reports whether v is sure to end when ctx does, whichever context it is.
func endsWith(v, ctx *flow.Value) bool {
	return !slices.ContainsFunc(v.Alts(), func(alt *flow.Value) bool { return !slices.Contains(lifetime.CertainLineage(alt), ctx) })
}

// usesAt reports whether n does work under the context that lives at home.
func usesAt(n *flow.Node, home string) bool {
	return (n.Op == flow.Recv || lifetime.Works(n)) && slices.ContainsFunc(lifetime.Uses(n), func(used *flow.Value) bool {
		return slices.ContainsFunc(lifetime.Lineage(used), func(v *flow.Value) bool { return v.LivesAt(home) })
	})
}

// isConsumed reports whether a response or the like is read or closed before the cancel.
func (c *checker) isConsumed(result *flow.Value, cancel *flow.Node) bool {
	isBody := func(v *flow.Value) bool { return v.Name == "net/http.Response.Body" && v.Args[0] == result }
	isResult := func(arg *flow.Value) bool { return arg != nil && (arg.MayBe(result) || arg.DependsOn(isBody)) }
	return anyOf(c.Nodes[result.Node.ID+1:cancel.ID], func(n *flow.Node) bool {
		prepares := models.PackageOf(n.Name) == "os/exec" && !n.Model.Has(models.Remote)
		consumes := n.Op == flow.Store || lifetime.Unseen(n) && !lifetime.Reports(n) && !prepares
		return consumes && n.Precedes(cancel) && slices.ContainsFunc(append(slices.Clip(n.Args), n.Obj), isResult)
	})
}
