package stillinuse

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// afterGrace is a method that gives up on a goroutine which another has started, and closes a channel that it sends on.
var afterGrace = judge.Form{
	Name:        "aftergrace",
	Harm:        judge.Race,
	BreaksTests: true,
	Find: func(f *judge.Function) {
		if len(f.All(flow.Close)) == 0 {
			return
		}
		for _, expiry := range lifetime.Expiries(f.Graph) {
			if expiry.Loop != nil {
				continue // it is no period of grace
			}
			sends := sendsOfAwaited(expiry.Wait)
			if len(sends) == 0 || !lifetime.Near(expiry) {
				continue
			}
			flow.From(expiry).Search(func(p *flow.Path) bool {
				clashes := func(send *flow.Node) bool {
					return p.Op == flow.Close && send.Obj.Matches(p.Obj) && !isGuarded(send, p)
				}
				if send := lifetime.First(sends, clashes); send != nil && flow.Own(expiry, p.Node) {
					conflict{expiry, p, send}.suspect(f, closedEarly, f.Subject(p.Node, "the channel")).Advise("let the sender close it")
				}
				return false
			}, lifetime.At((*flow.Node).Blocks))
		}
	},
}

// sendsOfAwaited returns the sends of the goroutines, started by other functions, whose end a wait is for.
func sendsOfAwaited(wait *flow.Node) (sends []*flow.Node) {
	g := wait.Graph()
	for _, signal := range signalsAwaited(wait) {
		if signal.Task.Mode == flow.Goroutine && signal.Graph() != g && !lifetime.Runs(signal.Task, g.Func) {
			sends = append(sends, lifetime.Filter(signal.Task.Nodes, lifetime.Is(flow.Send))...)
		}
	}
	return sends
}

// signalsAwaited returns the events by which work ends a wait: it closes a channel in a field,
// or leaves a group in a field that a goroutine waits for on the waiter's behalf.
func signalsAwaited(wait *flow.Node) []*flow.Node {
	for _, arm := range wait.Arms {
		if arm.Op != flow.Recv || !lifetime.Awaits(arm) {
			continue
		}
		events, _ := lifetime.Peers(wait.Graph(), arm.Obj)
		closes := lifetime.Filter(events, lifetime.Is(flow.Close))
		if arm.Obj.Kind == flow.Content {
			return closes
		}
		for _, relay := range closes {
			if join := lifetime.Above(relay, lifetime.Is(flow.Join)); join != nil && !join.Obj.Local() {
				members, _ := lifetime.Peers(wait.Graph(), join.Obj)
				return lifetime.Filter(members, lifetime.Is(flow.Subtract))
			}
		}
	}
	return nil
}
