package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// findsOwnerStopped reports whether a path finds a flag set, or a channel closed, by a function that also cancels ctx.
func findsOwnerStopped(p *flow.Path, ctx *flow.Value) bool {
	return lifetime.Lifelong(ctx) && p.Passes(func(n *flow.Node) bool {
		signal := signalFoundBy(n)
		if signal == nil || len(signal.Homes()) != 1 {
			return false
		}
		home := signal.Homes()[0]
		users, _ := n.Graph().Package.Users(home)
		return slices.ContainsFunc(users, func(g *flow.Graph) bool {
			return lifetime.Any(g.Nodes, raises(home)) && lifetime.Any(g.Nodes, cancelsKept(ctx))
		})
	})
}

// signalFoundBy returns the flag that n finds set, or the channel that it receives from; or nil.
func signalFoundBy(n *flow.Node) *flow.Value {
	switch {
	case n.Op == flow.Recv:
		return n.Obj
	case n.Op != flow.Assume, !n.Holds, n.Obj.Class != sketch.Bool:
		return nil
	case n.Obj.Kind == flow.Result && n.Obj.Node.Model.Has(models.Polls):
		return lifetime.Receiver(n.Obj.Node)
	}
	return n.Obj
}

// raises picks the events that set the flag at home, or close the channel there.
func raises(home string) func(*flow.Node) bool {
	return func(n *flow.Node) bool {
		switch {
		case n.Op == flow.Store:
			return n.Home() == home && n.Val.Kind == flow.Const
		case n.Op == flow.Call && n.Model.Has(models.Flags):
			return lifetime.Receiver(n).LivesAt(home) && n.Args[len(n.Args)-1].Kind == flow.Const
		}
		return n.Op == flow.Close && n.Obj.LivesAt(home)
	}
}

// cancelsKept picks the calls, in any function, of a kept cancel function whose context is kept as ctx or an ancestor of it.
func cancelsKept(ctx *flow.Value) func(*flow.Node) bool {
	return func(call *flow.Node) bool {
		if call.Op != flow.Cancel && call.Op != flow.Call || call.Obj == nil {
			return false
		}
		return slices.ContainsFunc(lifetime.Sources(call.Graph(), call.Obj), func(fn *flow.Value) bool {
			return fn.Kind == flow.CancelFunc && slices.ContainsFunc(lifetime.Lineage(ctx), fn.Args[0].Matches)
		})
	}
}
