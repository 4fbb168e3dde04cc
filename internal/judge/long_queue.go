package judge

import (
	"go/token"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// Fills is TakesLong for a bare send: can the channel stay full for long?
func (f *Function) Fills(send *flow.Node, ctx *flow.Value) Answer {
	events, _ := lifetime.Peers(f.Graph, send.Obj)
	receives := lifetime.Filter(events, lifetime.Is(flow.Recv))
	isSlot := slices.ContainsFunc(lifetime.Claims(f.Graph), func(c lifetime.Claim) bool {
		return c.Node == send && (len(c.OwnReturns()) > 0 || len(c.Carriers()) > 0)
	})
	switch {
	case isSlot:
		return yes("The channel is there to make callers wait for their turn.")
	case f.hasAmpleRoom(send.Obj):
		return no("The channel has room for %d values or more, so it is seldom full.", ampleRoom)
	case f.isBuffered(send.Obj) && !f.IsHandler(send.Task) && handsOnOutcome(send, ctx):
		return no("The send puts the outcome of finished work in a buffer, and giving up would lose it.")
	case lifetime.Any(receives, worksBetweenReceives):
		return unknown("The receiver has other work to do between two receives.")
	}
	return no("No receiver is seen to do slow work between two receives.")
}

// ampleRoom is the size from which a buffer is meant never to fill, and not to hold its senders back.
const ampleRoom = 1000

func (f *Function) hasAmpleRoom(ch *flow.Value) bool {
	made := lifetime.Made(f.Graph, ch)
	return len(made) > 0 && !slices.ContainsFunc(made, func(ch *flow.Value) bool {
		size, known := lifetime.Capacity(ch)
		return !known || size < ampleRoom
	})
}

func (f *Function) isBuffered(ch *flow.Value) bool {
	made := lifetime.Made(f.Graph, ch)
	return len(made) > 0 && !slices.ContainsFunc(made, lifetime.Unbuffered)
}

// handsOnOutcome reports whether a send is in a helper that gets no context, after its caller has worked under ctx.
func handsOnOutcome(send *flow.Node, ctx *flow.Value) bool {
	return send.Frame.Caller != nil && !slices.ContainsFunc(send.Frame.Args, lifetime.IsPlainContext) && lifetime.Above(send, func(n *flow.Node) bool {
		isWork := n.Op == flow.Call && lifetime.Watches(n, ctx)
		isReceive := n.Op == flow.Recv && n.Wait.Blocks() && lifetime.Any(n.Wait.Arms, func(arm *flow.Node) bool { return lifetime.Watches(arm, ctx) })
		return isWork || isReceive
	}) != nil
}

// worksBetweenReceives reports whether a loop does work that may take long on what it receives.
func worksBetweenReceives(recv *flow.Node) bool {
	return recv.Loop != nil && lifetime.AnyBelow(recv, func(n *flow.Node) bool {
		mayBeSlow := lifetime.StartsWork(n) && len(lifetime.Uses(n)) > 0 || n.Model.Has(models.Remote) || n.Op == flow.Sleep
		runsJob := n.Op == flow.Call && n.Obj != nil && n.Obj.DependsOn(recv.Val.MayBe)
		return recv.Loop.Contains(n) && (mayBeSlow || runsJob)
	})
}

// Contended answers: do callers queue for a lock while its holder is in this call?
func (f *Function) Contended(lock, call *flow.Node) Answer {
	if strings.HasPrefix(call.Name, "database/sql.") {
		return no("The lock orders the use of a database, where callers would queue in any case.")
	}
	keeps := func(p *flow.Path) bool {
		return (p.Op == flow.Store || p.Op == flow.Put) && p.Frame.Own && !p.Obj.Local()
	}
	isDial := len(call.Results) > 0 && call.Results[0].Class == sketch.Conn
	if !isDial && flow.From(call).Search(keeps, lifetime.At(lifetime.Is(flow.Unlock))) == nil {
		return no("The function keeps nothing from the call, so the lock is most likely there to put such calls in order.")
	}
	return f.Repeats(lock)
}

// HoldsUpRequest answers: is this wait on the way to one caller's answer?
func (f *Function) HoldsUpRequest(arm *flow.Node) Answer {
	if arm.Op == flow.Wake && arm.Loop == nil {
		return no("The wait tests no condition again, so it is for the end of one piece of work.")
	}
	if arm.Op == flow.Wake && f.awaitsWorkUnderWay(arm) {
		return no("The wait lasts only until work that is under way has finished.")
	}
	if f.IsHandler(arm.Task) {
		return yes("A client waits for it.")
	}
	loop := arm.Loop
	if arm.Op == flow.Wake && loop != nil {
		loop = loop.Outer // the innermost only tests the condition again
	}
	if loop != nil && !loop.Counted {
		return no("It is in a loop that runs until it is stopped, so the end of its context is most often a shutdown.")
	}
	return f.Awaited(arm.Task)
}

// IsMeantToHeed answers, for a wait on a sync.Cond: does the code show that ctx should be able to end it?
func (f *Function) IsMeantToHeed(wake *flow.Node, ctx *flow.Value) Answer {
	checks := func(n *flow.Node) bool {
		return n.Frame.Own && n.Context() != nil && lifetime.Watches(n, ctx) && n.Wait.Precedes(wake)
	}
	switch {
	case wake.Frame.Own && (wake.Frame.Caller == nil || slices.ContainsFunc(wake.Frame.Args, lifetime.IsPlainContext)):
		return yes("The function that waits is given the context.")
	case f.IsHandler(wake.Task):
		return yes("A client waits for it.")
	case lifetime.Any(f.Nodes, checks):
		return yes("The function checks the context before it waits.")
	}
	return no("The wait is in a helper that takes no context, as a lock's or a limiter's is, and its caller does not check one.")
}

// awaitsWorkUnderWay reports whether a loop waits while a count is above zero, or while a flag is up that one call both raises and lowers.
func (f *Function) awaitsWorkUnderWay(wake *flow.Node) bool {
	test := lifetime.Above(wake, func(n *flow.Node) bool { return n.Op == flow.Assume && wake.Loop.Contains(n) })
	if test == nil || !test.Holds {
		return false
	}
	switch cond := test.Obj; {
	case cond.Kind == flow.Compare:
		floor, isFixed := cond.Args[0].Constant()
		return cond.Int == int64(token.LSS) && isFixed && floor == 0
	case cond.Class == sketch.Bool:
		return slices.ContainsFunc(cond.Homes(), f.isRaisedForOneCall)
	}
	return test.Obj.Kind == flow.Len || test.Obj.Class == sketch.Int
}

func (f *Function) isRaisedForOneCall(home string) bool {
	users, _ := f.Package.Users(home)
	return slices.ContainsFunc(users, func(g *flow.Graph) bool {
		sets := func(to int64) bool {
			return lifetime.Any(g.All(flow.Store), func(store *flow.Node) bool {
				value, isFixed := store.Val.Constant()
				return store.Frame.Own && store.Home() == home && isFixed && value == to
			})
		}
		return sets(1) && sets(0)
	})
}
