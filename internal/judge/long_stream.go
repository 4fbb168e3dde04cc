package judge

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

// Overflows answers, for one of the sends to a waiter that has left: is it likely to find the buffer full?
func (f *Function) Overflows(send *flow.Node, ch *flow.Value, sends []*flow.Node) Answer {
	stream := lifetime.Filter(sends, func(n *flow.Node) bool { return n.Task == send.Task && isSentAgain(n) })
	skips := func(again *flow.Node) bool { return !send.Dominates(again) }
	switch size, _ := lifetime.Capacity(ch); {
	case size <= smallBuffer || len(stream) == 0:
	case !isSentAgain(send):
		return no("The send is made once beside a stream, so it blocks only if that has filled the buffer exactly.")
	case len(stream) > fewSends && lifetime.Any(send.Loop.Agains, skips):
		return no("The channel has a buffer, and this is one of many sends, which may be too rare to find it full.")
	}
	return yes("The channel has no room for it.")
}

const (
	smallBuffer = 2 // holds a result or two, and no stream
	fewSends    = 3 // in one loop are each likely to be made often
)

func isSentAgain(send *flow.Node) bool {
	return send.Loop != nil && lifetime.Any(send.Loop.Agains, send.Precedes)
}
