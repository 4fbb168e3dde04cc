package stucksend

import (
	"go/token"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// reply is a function that answers on a channel which a waiter has put in a request or a registry, and then left.
var reply = judge.Form{
	Name: "reply",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, s := range strandedReplies(f) {
			if !s.isAtServiceEnd() {
				s.suspectSend(s.own.Obj)
			}
		}
	},
}

func strandedReplies(f *judge.Function) (found []stranding) {
	for _, e := range exchanges(f) {
		isReply := func(n *flow.Node) bool {
			return n.Graph() != f.Graph && !e.isForOtherRequests(n) && !e.isForOtherKind(n)
		}
		if replies := lifetime.Filter(e.blocked, isReply); len(replies) > 0 && e.isRegistered() && !e.hasTakenOnlySend() {
			found = append(found, e.strand(replies)...)
		}
	}
	return found
}

// isRegistered reports whether the waiter gave other functions a channel with no buffer before it waited on it.
func (e exchange) isRegistered() bool {
	ch := e.own.Obj
	if e.own.Wait != e.expiry.Wait || !lifetime.Unbuffered(ch) {
		return false
	}
	handOff := lifetime.First(e.Carrying(ch), func(n *flow.Node) bool {
		handsOn := (n.Op == flow.Send || n.Op == flow.Put) && n.Val.Holds(ch)
		return handsOn && n.Task == e.own.Task && n.Precedes(e.expiry)
	})
	return handOff != nil && flow.Own(handOff, e.expiry)
}

// isForOtherRequests reports whether the reply is sent, and the waiter can leave, on opposite outcomes of a test of the request.
func (e exchange) isForOtherRequests(send *flow.Node) bool {
	return lifetime.Above(e.expiry, func(waiters *flow.Node) bool {
		field := e.testedField(waiters)
		return field != "" && lifetime.Above(send, func(senders *flow.Node) bool {
			return e.testedField(senders) == field && senders.Holds != waiters.Holds
		}) != nil
	}) != nil
}

// isForOtherKind reports whether the reply follows a test that a constant in the waiter's request does not pass.
func (e exchange) isForOtherKind(send *flow.Node) bool {
	request := lifetime.Above(e.expiry, func(n *flow.Node) bool { return n.Op == flow.Send && n.Val.Holds(e.own.Obj) })
	if request == nil {
		return false
	}
	return lifetime.Above(send, func(test *flow.Node) bool {
		if test.Op != flow.Assume {
			return false
		}
		// A test of a value by itself is one of whether it differs from zero.
		tested, wanted, isEqual := test.Obj, int64(0), !test.Holds
		if tested.Kind == flow.Compare && tested.Int == int64(token.EQL) && tested.Args[1].Kind == flow.Const {
			tested, wanted, isEqual = tested.Args[0], tested.Args[1].Int, test.Holds
		}
		kind, known := constantIn(request.Val, tested)
		return known && (kind == wanted) != isEqual
	}) != nil
}

// constantIn returns the constant that a request was given for the field from which v is read.
func constantIn(request, v *flow.Value) (n int64, known bool) {
	if request.Kind == flow.Snapshot {
		request = request.Args[0]
	}
	if request.Kind != flow.Object || len(v.Alts()) != 1 {
		return 0, false
	}
	for _, field := range request.Parts() {
		if stores := field.Stores(); v.LivesAt(field.Name) && len(stores) == 1 {
			return stores[0].Val.Constant()
		}
	}
	return 0, false
}

// testedField returns the field that n tests, if that is of the same struct as the channel's; or "".
func (e exchange) testedField(n *flow.Node) string {
	if n.Op != flow.Assume || len(n.Obj.Homes()) != 1 {
		return ""
	}
	field := n.Obj.Homes()[0]
	structOf := func(home string) string { return strings.TrimSuffix(home, models.Member(home)) }
	if !slices.ContainsFunc(e.own.Obj.Homes(), func(home string) bool { return structOf(home) == structOf(field) }) {
		return ""
	}
	return field
}
