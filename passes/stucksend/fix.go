package stucksend

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/syntax"
)

const giveBuffer = "Give the channel a buffer"

// addBuffer gives room for one value to the channel of a goroutine's only send. With room, the send
// no longer shows that the value was taken, so it must be shown that nothing rests on that.
func addBuffer(source syntax.Package, ch *flow.Value, send *flow.Node) []analysis.TextEdit {
	made, origin := source.Call(ch.Pos), send.Task.Origin
	switch {
	case made == nil || len(made.Args) != 1 || source.CalleeName(made) != "make":
		return nil // a size that is given may be shared with other channels
	case send.Task.Mode != flow.Goroutine || origin.Obj != nil:
		return nil // its group would learn too early that it has ended
	case !ch.Frame.Own || !origin.Frame.Inside(ch.Frame):
		return nil // a helper makes channels for other callers too
	case source.HasFixedTest(ch.Pos):
		return nil
	}
	events, all := lifetime.Peers(send.Graph(), ch)
	if !all || lifetime.First(events, func(n *flow.Node) bool { return !bearsBuffer(n, send) }) != nil {
		return nil
	}
	return []analysis.TextEdit{syntax.Insert(made.Args[0].End(), ", 1")}
}

// bearsBuffer reports whether an event on the channel means the same once that has room.
func bearsBuffer(n, send *flow.Node) bool {
	switch n.Op {
	case flow.Recv:
		return true
	case flow.Close:
		return n.Task == send.Task
	case flow.Send:
		// A send with another way out asks whether anyone is listening.
		isSender := n.Task == send.Task || n.Graph() != send.Graph() && n.Pos() == send.Pos()
		return isSender && len(n.Wait.Arms) == 1 && endsAfter(n)
	}
	return false
}

// endsAfter reports whether a goroutine only tidies up after its send: it does no more work, and signals nothing that could overtake the value.
func endsAfter(send *flow.Node) bool {
	return !slices.ContainsFunc(lifetime.Reachable(send, nil), func(n *flow.Node) bool {
		switch n.Op {
		case flow.Unlock, flow.Release:
			return false
		case flow.Close:
			return n.Obj != send.Obj
		}
		return !lifetime.Inert(n) && (n.Deferred == nil || !lifetime.Closes(n))
	})
}
