package flow_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/engine/enginetest"
	"github.com/cancellint/cancellint/internal/engine/flow"
)

func TestOnlyAConventionalNameGivesDoubt(t *testing.T) {
	s := enginetest.Load(t, `
type logger interface{ Fatal(...any); FatalCount(int) }
func F(l logger, done chan int) {
	l.FatalCount(1) // meter
	l.Fatal() // fatal
	close(done) // after
}`)
	g := s.Graph("F")
	if doubts := s.Node(g, flow.Call, "meter").Doubts(); len(doubts) != 0 {
		t.Errorf("a meter has the doubts %v", doubts)
	}
	path := flow.From(g.Tasks[0].Entry).Reach(s.Node(g, flow.Close, "after"), nil)
	if doubts := path.Doubts(); len(doubts) != 1 || doubts[0].Kind != flow.MayNotReturn || doubts[0].At != s.Node(g, flow.Call, "fatal") {
		t.Errorf("the path past Fatal has the doubts %v", doubts)
	}
}

func TestAWebOfGotosThatCannotBeUntangledIsAGap(t *testing.T) {
	const labels = 200
	var source strings.Builder
	source.WriteString("func F(c chan bool) {\ngoto L0\n")
	for i := range labels {
		fmt.Fprintf(&source, "L%d: if <-c { goto L%d }; goto L%d\n", i, (i*7+3)%labels, i+1)
	}
	fmt.Fprintf(&source, "L%d: return\n}", labels)
	pkg := enginetest.Load(t, source.String()).Package
	pkg.Inspect(func(*flow.Graph) { t.Error("it has a graph") })
	if len(pkg.Gaps) != 1 || pkg.Gaps[0].Func != enginetest.Path+".F" || pkg.Gaps[0].Panic != "" {
		t.Errorf("got the gaps %v, want one for F", pkg.Gaps)
	}
}
