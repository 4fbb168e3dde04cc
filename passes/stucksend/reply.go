package stucksend

import (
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
		isReply := func(n *flow.Node) bool { return n.Graph() != f.Graph && !e.isForOtherRequests(n) }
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
