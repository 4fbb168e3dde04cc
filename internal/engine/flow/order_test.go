package flow_test

import (
	"testing"

	"github.com/cancellint/cancellint/internal/engine/enginetest"
	"github.com/cancellint/cancellint/internal/engine/flow"
)

func TestOrderOfEvents(t *testing.T) {
	source := enginetest.Load(t, `
func F(ctx context.Context, flag bool, do func()) {
	do() // first
	if flag {
		do() // then
	} else {
		do() // else
	}
	go func() {
		do() // task
	}()
	do() // last
}`)
	g := source.Graph("F")
	for _, test := range []struct {
		from, to            string
		precedes, dominates bool
	}{
		{"first", "last", true, true},
		{"then", "last", true, false},
		{"then", "else", false, false},
		{"last", "first", false, false},
		{"first", "task", true, true},
		{"last", "task", false, false},
		{"task", "last", false, false},
	} {
		from, to := source.Node(g, flow.Call, test.from), source.Node(g, flow.Call, test.to)
		if got := from.Precedes(to); got != test.precedes {
			t.Errorf("%s precedes %s: got %t", test.from, test.to, got)
		}
		if got := from.Dominates(to); got != test.dominates {
			t.Errorf("%s dominates %s: got %t", test.from, test.to, got)
		}
	}
}
