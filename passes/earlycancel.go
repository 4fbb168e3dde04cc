package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/flow"
	"github.com/cancellint/cancellint/internal/lifetime"
	"github.com/cancellint/cancellint/internal/models"
	"github.com/cancellint/cancellint/internal/sketch"
)

// earlyCancel reports a cancel that runs while something still needs the context.
func earlyCancel(c *checker) {
	handOffs := map[*flow.Value][]handedWork{}
	for _, cancel := range c.All(flow.Cancel) {
		for _, ctx := range lifetime.Cancelled(cancel) {
			if ctx.Node.Task != cancel.Task || cancel.Obj.Kind == flow.Content || c.endsProcess(cancel.Task) {
				continue
			}
			if !flow.Own(ctx.Node, cancel) {
				_ = c.bindsInCallback(ctx, cancel) && c.cancelsResult(cancel, ctx)
				continue
			}
			if _, known := handOffs[ctx]; !known {
				handOffs[ctx] = c.unawaitedWork(ctx)
			}
			_ = c.cancelsResult(cancel, ctx) || c.cancelsTask(cancel, ctx, handOffs[ctx])
		}
	}
}

// bindsInCallback reports whether a callee that limits a call runs code of the function's own that binds a result to ctx.
func (c *checker) bindsInCallback(ctx *flow.Value, cancel *flow.Node) bool {
	between := c.Nodes[ctx.Node.ID:max(ctx.Node.ID, cancel.ID)]
	conditional := lifetime.Above(cancel, func(n *flow.Node) bool { return n.Op == flow.Assume && n.ID > ctx.Node.ID && n.Frame == cancel.Frame })
	return (conditional == nil || cancel.Deferred != nil) &&
		anyOf(between, func(n *flow.Node) bool { return n.Frame.Own && n.Model.Has(models.Bound) })
}

// cancelsResult reports a result that is returned or read after the context that it depends on is cancelled.
func (c *checker) cancelsResult(cancel *flow.Node, ctx *flow.Value) bool {
	if !c.mayDependOn(ctx) {
		return false
	}
	var needy *flow.Value
	use := flow.From(cancel).Search(func(p *flow.Path) bool {
		returns := p.Op == flow.Return && p.Frame.Own && (p.Ends() || p.Frame == ctx.Node.Frame.Owner())
		if !returns && !p.Model.Has(models.Reads|models.Draws) || returns && failed(p) {
			return false
		}
		for _, arg := range p.Args {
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
	if use.Op == flow.Return && returnsError(use.Frame) && lifetime.Above(cancel, onFailure) != nil {
		return false
	}
	if needy.Kind == flow.Object && (cancel.Deferred == nil || !cancel.Deferred.Frame.Own) {
		return false
	}
	if needy.Kind == flow.Result && (c.isConsumed(needy, cancel) || !needy.Node.Precedes(cancel)) {
		return false
	}
	name, what := c.contextName(ctx), "the result that keeps it"
	switch {
	case needy.Class == sketch.Context && needy.Kind != flow.Object:
		what = "the returned context"
	case needy.Kind == flow.Result:
		what = "the result of " + c.callee(needy.Node.Site())
	}
	c.report(cancel.Site(), "%s is cancelled before %s is used, so that use fails", name, what).
		step(needy.Node, "this depends on %s", name).step(cancel, "it is cancelled here").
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
			if (n.Op != flow.Return || !n.Frame.Own) && !n.Model.Has(models.Reads|models.Draws) {
				continue
			}
			for _, arg := range n.Args {
				if arg.Class == sketch.Error || arg.Class.Scalar() {
					continue
				}
				for _, part := range arg.Held() {
					for _, ctx := range lifetime.Lineage(responseOf(part)) {
						needed[ctx] = true
					}
				}
			}
		}
		return needed
	})[ctx]
}

// responseOf returns the response whose body v is, or else v.
func responseOf(v *flow.Value) *flow.Value {
	if v.Kind == flow.Content && v.Args[0].Name == "net/http.Response.Body" {
		return v.Args[0].Args[0]
	}
	return v
}

// failed reports whether a path returns an error that is not nil.
func failed(ret *flow.Path) bool {
	last := len(ret.Args) - 1
	return last >= 0 && ret.Args[last].Class == sketch.Error && ret.Truth(ret.Args[last]) == flow.Yes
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
		case part == v && slices.Contains(certainLineage(v), ctx):
			return v
		case part.Kind == flow.Object && part == v && c.keepsForLater(part, ctx):
			return part
		}
	}
	return nil
}

const startCommand = "os/exec.Cmd.Start"

func (c *checker) isStarted(command *flow.Value) bool {
	return anyOf(c.All(flow.Call), func(n *flow.Node) bool { return n.Name == startCommand && n.Args[0] == command })
}

// keepsForLater reports whether an object has ctx in a field that something may use for more than its values.
func (c *checker) keepsForLater(object, ctx *flow.Value) bool {
	for _, field := range object.Parts() {
		stores := field.Stores()
		if len(stores) != 1 || stores[0].Op != flow.Store || !slices.Contains(certainLineage(stores[0].Val), ctx) {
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

// usesAt reports whether n does work under the context that lives at home.
func usesAt(n *flow.Node, home string) bool {
	return (n.Op == flow.Recv || lifetime.Works(n)) && slices.ContainsFunc(lifetime.Uses(n), func(used *flow.Value) bool {
		return slices.ContainsFunc(lifetime.Lineage(used), func(v *flow.Value) bool { return v.LivesAt(home) })
	})
}

// isConsumed reports whether a response or the like is read or closed before the cancel.
func (c *checker) isConsumed(result *flow.Value, cancel *flow.Node) bool {
	isBody := func(v *flow.Value) bool { return v.Name == "net/http.Response.Body" && v.Args[0] == result }
	isResult := func(arg *flow.Value) bool { return arg != nil && (arg == result || arg.DependsOn(isBody)) }
	return anyOf(c.Nodes[result.Node.ID+1:cancel.ID], func(n *flow.Node) bool {
		prepares := models.PackageOf(n.Name) == "os/exec" && !n.Model.Has(models.Remote)
		consumes := n.Op == flow.Store || lifetime.Unseen(n) && !lifetime.Reports(n) && !prepares
		return consumes && n.Precedes(cancel) && slices.ContainsFunc(append(slices.Clip(n.Args), n.Obj), isResult)
	})
}

// handedWork is the start or queueing of work, and the event at which that needs its context.
type handedWork struct{ start, need *flow.Node }

// unawaitedWork returns the work under ctx after whose hand-off the function waits for nothing.
func (c *checker) unawaitedWork(ctx *flow.Value) (unawaited []handedWork) {
	task := ctx.Node.Task
	for _, start := range slices.Concat(c.All(flow.Spawn), c.All(flow.Send), c.All(flow.Put)) {
		if start.Task != task || start.ID < ctx.Node.ID {
			continue
		}
		need := c.needsLater(start, ctx)
		if need != nil && !anyOf(c.All(flow.Wait), func(w *flow.Node) bool {
			return w.Task == task && w.Blocks() && (start.Precedes(w) || w.Loop != nil && w.Loop.Contains(start))
		}) {
			unawaited = append(unawaited, handedWork{start, need})
		}
	}
	return unawaited
}

// cancelsTask reports work that the function starts or queues, and cancels on its way out.
func (c *checker) cancelsTask(cancel *flow.Node, ctx *flow.Value, unawaited []handedWork) bool {
	for _, work := range unawaited {
		start, need := work.start, work.need
		cut := flow.From(start).Reach(cancel, func(p *flow.Path) bool {
			answers := p.Op == flow.Call && slices.ContainsFunc(p.Args, func(v *flow.Value) bool { return v.Class == sketch.Response })
			fails := p.AssumesFailure()
			return lifetime.Works(p.Node) && !answers || fails || p.Op == flow.Default
		})
		if cut == nil || cut.Search(lifetime.IsExit, func(p *flow.Path) bool { return p.Ends() && failed(p) }) == nil {
			continue
		}
		if !cancel.Frame.Own && cancel.Deferred == nil {
			continue
		}
		c.report(cancel.Site(), "%s is cancelled as the function returns, while work that it has only just handed off still needs it", c.contextName(ctx)).
			step(start, "the work is handed off here").step(cancel, "its context is cancelled without waiting").
			step(need, "so this fails").
			advise("let the work call the cancel function when it is done").about(ctx.Node.Site()).strictIf(c.InTest)
		return true
	}
	return false
}

// needsLater returns the event at which what n starts or queues needs ctx to do its job, or nil.
func (c *checker) needsLater(n *flow.Node, ctx *flow.Value) *flow.Node {
	queued := n.Op == flow.Send || n.Home() != "" && n.Op == flow.Put
	for _, task := range c.Tasks {
		if task.Origin != n || task.Mode != flow.Goroutine && task.Mode != flow.AfterTimer && !queued {
			continue
		}
		need := lifetime.First(lifetime.Nodes(task), func(m *flow.Node) bool {
			if !lifetime.Watches(m, ctx) {
				return false
			}
			if m.Op == flow.Recv {
				return lifetime.Pauses(m.Wait) && (m.Loop == nil || m.Loop.Counted)
			}
			return m.Op == flow.Call && lifetime.Works(m)
		})
		if need != nil && (need.Loop == nil || need.Loop.Counted) {
			return need
		}
	}
	if n.Op == flow.Send && n.Val.Kind != flow.Func && n.Val.Holds(ctx) {
		return n
	}
	return nil
}
