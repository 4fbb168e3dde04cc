package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// checkBlindCall reports a call to another process that has neither the context nor a limit of its own.
func (c *checker) checkBlindCall(call *flow.Node, ctx *flow.Value) {
	blocking := call
	switch {
	case call.Model.Has(models.Reads):
		if !c.readsBlindly(call, ctx) {
			return
		}
	case call.Model.Has(models.Carries):
		if blocking = c.runsBlindly(call); blocking == nil {
			return
		}
	}
	if c.hasOwnLimit(blocking) || c.dialsAtOnce(call) {
		return
	}
	advice := "set a deadline on the connection, or close it when the context ends"
	pos := call.Pos()
	if twin := c.twinOfCallee(call); twin != "" {
		advice, pos = "use "+twin, call.Site()
	} else if call.Model.Twin != "" {
		advice = "use " + call.Model.Twin
	}
	// A handler that never looks at its request's context most often serves a tool or a demonstration.
	unheeded := ctx.Type() == lower.Request && !c.heeds(ctx)
	casual := unheeded && (call.Model.Twin == "CommandContext" || c.source.Types.Name() == "main" && c.endsProcess(c.Tasks[0]))
	found := c.report(pos, "%s is not given %s, so a stalled peer holds this up after cancellation", c.callee(pos), c.contextName(ctx)).
		stepAt(ctx.Pos, "the context is at hand").step(call, "but is not used here").step(blocking, "so nothing ends the call").
		advise("%s", advice).about(ctx.Pos).strictIf(c.mayNeverEnd(ctx) || casual || isLimitOptional(call) || c.isLeftToFinish(call, ctx) || c.source.InCommand(call.Site()))
	found.fix("Pass the context", useTwin(c.source, call, blocking, ctx))
}

// dialsAtOnce reports whether a dial waits for no peer: it is for datagrams, this machine, or a listener of the program's own.
func (c *checker) dialsAtOnce(call *flow.Node) bool {
	isOwnAddress := func(v *flow.Value) bool { return v.Kind == flow.Result && v.Node.Model.Has(models.OwnAddress) }
	namesListener := func(arg *flow.Value) bool { return arg.DependsOn(isOwnAddress) }
	return call.Model.Has(models.Opens) && (slices.ContainsFunc(call.Args, namesListener) || slices.ContainsFunc(c.source.Texts(call.Pos()), models.DialsAtOnce))
}

// isLimitOptional reports whether a dial is the branch for when no timeout is wanted, beside one that has it.
func isLimitOptional(dial *flow.Node) bool {
	test := lifetime.Above(dial, lifetime.Is(flow.Assume))
	return test != nil && dial.Model.Has(models.Opens) && lifetime.AnyBelow(lifetime.Sibling(test), func(n *flow.Node) bool {
		return n.Model.Has(models.Remote) && slices.ContainsFunc(n.Args, func(arg *flow.Value) bool { return arg.Class == sketch.Duration && test.Obj.DependsOn(arg.MayBe) })
	})
}

// isLeftToFinish reports whether a command is of a kind that is seldom killed, and no deadline in sight says otherwise.
func (c *checker) isLeftToFinish(made *flow.Node, ctx *flow.Value) bool {
	if made.Model.Twin != "CommandContext" || lifetime.SeenToExpire(c.Graph, ctx) {
		return false
	}
	return sharesTerminal(made) || c.runsKnownTool(made, ctx)
}

// sharesTerminal reports whether a command is given the program's own input or output, and so gets the user's interrupt too.
func sharesTerminal(made *flow.Node) bool {
	return slices.ContainsFunc(made.Results[0].Parts(), func(field *flow.Value) bool {
		return anyOf(field.Stores(), func(store *flow.Node) bool {
			isStream := field.Name == "os/exec.Cmd.Stdin" || field.Name == "os/exec.Cmd.Stdout"
			return isStream && store.Val.Kind == flow.Content && store.Val.Args[0].Kind == flow.Global
		})
	})
}

// runsKnownTool reports whether a command names its program, in a function that cannot fail or has other uses for
// a context with no limit of its own. Such a tool is most often local, and better left to finish.
func (c *checker) runsKnownTool(made *flow.Node, ctx *flow.Value) bool {
	isUnknown := func(program *flow.Value) bool {
		if program.Kind == flow.Result && program.Node.Model.Has(models.Locates) {
			program = program.Node.Args[0]
		}
		return program.Kind != flow.Const
	}
	timed := anyOf(c.All(flow.Derive), func(n *flow.Node) bool { return n.Model.Has(models.Timed) })
	return !slices.ContainsFunc(made.Args[0].Alts(), isUnknown) && !timed && (c.passesOn(ctx) || len(c.Func.Results) == 0) && c.twinOfCallee(made) == ""
}

// heeds reports whether the function takes the context out of a request, and watches it.
func (c *checker) heeds(ctx *flow.Value) bool {
	return anyOf(c.Nodes, func(n *flow.Node) bool {
		return slices.ContainsFunc(lifetime.Uses(n), func(used *flow.Value) bool {
			return used.Class == sketch.Context && lifetime.Descends(used, ctx)
		})
	})
}

// runsBlindly returns the event that runs or returns a request or command with no context, or nil.
func (c *checker) runsBlindly(made *flow.Node) *flow.Node {
	v := made.Results[0]
	isPart := func(arg *flow.Value) bool { return slices.ContainsFunc(arg.Owners(), v.MayBe) }
	uses := lifetime.Filter(c.Nodes[made.ID+1:], func(n *flow.Node) bool {
		return (n.Op == flow.Call || n.Ends()) && slices.ContainsFunc(n.Args, isPart)
	})
	if anyOf(uses, func(n *flow.Node) bool {
		kills := lifetime.Interrupts(n) && n.Model.Has(models.Interrupts) && !lifetime.Closes(n)
		return n.Task != made.Task || kills || len(lifetime.Given(n)) > 0 || models.Member(n.Name) == "Start"
	}) {
		return nil
	}
	return lifetime.First(uses, func(n *flow.Node) bool {
		exportsCommand := n.Ends() && made.Model.Twin == "CommandContext" && c.IsExported()
		return slices.ContainsFunc(n.Args, v.MayBe) && (n.Model.Has(models.Remote) || exportsCommand)
	})
}

// readsBlindly reports whether a call reads a connection that this function dialled, and that has no deadline.
func (c *checker) readsBlindly(call *flow.Node, ctx *flow.Value) bool {
	dial := lifetime.First(c.Nodes[:call.ID], func(n *flow.Node) bool {
		return n.Op == flow.Call && n.Model.Has(models.Opens) && n.Model.Has(models.Remote) && call.Carries(n.Results[0])
	})
	return dial != nil && !c.interruptedBy(ctx) && !anyOf(c.Nodes, func(n *flow.Node) bool {
		if n.Model.Has(models.Limits) {
			return true
		}
		return lifetime.Unseen(n) && n.Model == (models.Model{}) && !lifetime.Reports(n) && n.Carries(dial.Results[0])
	})
}

// hasOwnLimit reports whether the client, dialer or transaction that makes a call may bound it.
func (c *checker) hasOwnLimit(call *flow.Node) bool {
	if call.Op != flow.Call || len(call.Args) == 0 || call.Args[0].Class != sketch.Pointer {
		return false
	}
	client := call.Args[0]
	switch owner := call.Name[:len(call.Name)-len(models.Member(call.Name))]; owner {
	case "net/http.Client.", "net.Dialer.":
		isLimit := func(field *flow.Value) bool { return field.Name == owner+"Timeout" || field.Name == owner+"Deadline" }
		if client.Kind == flow.Object {
			return slices.ContainsFunc(client.Parts(), isLimit) || len(client.Stores()) > 0
		}
		madeUnseen := func(source *flow.Value) bool {
			return source.Kind == flow.Result && source.Node.Model == (models.Model{})
		}
		isKept := client.Kind == flow.Content && !client.LivesAt("net/http.DefaultClient")
		if isKept && slices.ContainsFunc(lifetime.Sources(c.Graph, client), madeUnseen) {
			return true
		}
		return !client.LivesAt("net/http.DefaultClient") && c.source.Mentions(models.PackageOf(call.Name), "Timeout")
	case "database/sql.Tx.", "database/sql.Stmt.":
		return true
	}
	return false
}
