package flow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/engine/enginetest"
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

// numbered repeats code for each number below n, which stands for its every "#", as the next number does for "@".
func numbered(n int, code string) string {
	var source strings.Builder
	for i := range n {
		source.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(code) + "\n")
	}
	return source.String()
}

const (
	signature = "(ctx context.Context, done chan error, use func(int)) error"
	wait      = `
	select { // wait
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}`
	step = `
func step(ctx context.Context, use func(int)) error {
	if err := ctx.Err(); err != nil { return err }
	use(0)
	return nil
}`
)

// caller returns F, which runs some code and then calls await0.
func caller(before, channel string) string {
	return step + "\nfunc F(ctx context.Context, given chan error, use func(int)) error {\n" + before + "return await0(ctx, " + channel + ", use) // call\n}\n"
}

func TestWaitInACalleeIsSeen(t *testing.T) {
	const own = "make(chan error)"
	logLines := numbered(300, `log.Printf("line %d of %v", #, done)`)
	for _, test := range []struct {
		name, source string
		remoteness   int
	}{
		{"at the end of a long function", caller(numbered(900, "if err := step(ctx, use); err != nil { return err }"), "given") +
			"func await0" + signature + "{" + wait + "}", 1},
		{"behind forwarders", caller("", "given") +
			numbered(150, "func await#"+signature+"{ return await@(ctx, done, use) }") + "func await150" + signature + "{" + wait + "}", 1},
		{"behind forwarders that log and wrap", caller("", "given") + numbered(8, "func await#"+signature+"{"+logLines+`
			if err := await@(ctx, done, use); err != nil { return fmt.Errorf("level #: %w", err) }
			return nil
		}`) + "func await8" + signature + "{" + logLines + wait + "}", 1},
		{"deep, on our own channel", caller("", own) +
			numbered(20, "func await#"+signature+"{ use(#); return await@(ctx, done, use) }") + "func await20" + signature + "{" + wait + "}", 21},
		{"in a large callee, on our own channel", caller("", own) + "func await0" + signature + "{" + numbered(1000, "use(#)") + wait + "}", 1},
	} {
		t.Run(test.name, func(t *testing.T) {
			source := enginetest.Load(t, test.source)
			w := source.Node(source.Graph("F"), flow.Wait, "wait")
			if got := w.Frame.Remoteness(); got != test.remoteness {
				t.Errorf("the wait is %d calls away, want %d", got, test.remoteness)
			}
			if doubts := flow.From(w.Task.Entry).Reach(w, nil).Doubts(); len(doubts) > 0 {
				t.Errorf("got doubts %v", doubts)
			}
		})
	}
}

func TestCalleePastALimitLeavesADoubtIfItGetsOurChannel(t *testing.T) {
	huge := "func await0" + signature + "{" + numbered(4000, "use(#)") + wait + "}"
	for channel, want := range map[string]bool{"make(chan error)": true, "given": false} {
		source := enginetest.Load(t, caller("", channel)+huge)
		doubts := source.Node(source.Graph("F"), flow.Call, "call").Doubts()
		if got := len(doubts) == 1 && doubts[0].Kind == flow.Unfolded; got != want {
			t.Errorf("with %s: got doubts %v", channel, doubts)
		}
	}
}

func TestValueWithTooManyAlternativesLeavesADoubt(t *testing.T) {
	source := enginetest.Load(t, `func F(n int, use func(chan int)) {
		var ch chan int
		switch n {
		`+numbered(500, "case #: ch = make(chan int)")+`}
		use(ch) // use
	}`)
	call := source.Node(source.Graph("F"), flow.Call, "use")
	call.Args[0].Alts()
	if doubts := call.Doubts(); len(doubts) != 1 || doubts[0].Kind != flow.Crowded {
		t.Errorf("got doubts %v", doubts)
	}
}

func TestSearchThatGivesUpLeavesADoubt(t *testing.T) {
	const n = 14
	g := enginetest.Load(t, declarations+"ctx, cancel = context.WithCancel(ctx)\n"+
		flags(n, "use(#)")+flags(n, "use(-#)")+"if "+allFlags(n)+" { return }; cancel() }").Graph("F")
	derive := g.All(flow.Derive)[0]
	found := flow.From(derive).Search(lifetime.IsExit, func(p *flow.Path) bool { return p.Op == flow.Cancel })
	if found == nil && len(derive.Doubts()) == 0 {
		t.Error("the search found neither the path nor a doubt")
	}
}

func TestEveryDeferredCallRunsOnEveryReturn(t *testing.T) {
	const n = 200
	g := enginetest.Load(t, `func F(ctx context.Context, do func(context.Context) error) error {
		`+numbered(n, "ctx#, cancel# := context.WithCancel(ctx); defer cancel#(); if err := do(ctx#); err != nil { return err }")+`
		return nil
	}`).Graph("F")
	if got := len(g.All(flow.Cancel)); got > n*n/10 {
		t.Errorf("the graph has %d cancels", got)
	}
	for i, derive := range g.All(flow.Derive) {
		cancels := func(p *flow.Path) bool { return lifetime.Cancels(p.Node, derive.Obj) }
		if flow.From(derive).Search(lifetime.IsExit, cancels) != nil || flow.From(derive).Search(lifetime.IsExit, nil) == nil {
			t.Fatalf("context %d is not cancelled on every way to the exit", i)
		}
	}
}

func TestEachCaseOfAWideSelectFollowsItsOwnArm(t *testing.T) {
	source := enginetest.Load(t, `func F(in []chan int, use func(int)) {
		select {
		`+numbered(600, "case v := <-in[#]: use(v)")+`}
	}`)
	g := source.Graph("F")
	for i, call := range g.All(flow.Call) {
		if arm := g.All(flow.Recv)[i]; !slices.Equal(call.Prev, []*flow.Node{arm}) || call.Args[0] != arm.Val {
			t.Fatalf("case %d is not tied to its arm", i)
		}
	}
}

func TestFunctionWithVeryManyVariablesHasTheSameEvents(t *testing.T) {
	const body = `
		var cancel context.CancelFunc
		tries := 0
		for i := range list {
			if i > 3 { ctx, cancel = context.WithCancel(ctx) } else { tries++ }
			if err = do(ctx); err != nil { break }
		}
		defer func() { if cancel != nil { cancel() } }()
		if tries > 2 { return nil }
		return err
	}`
	describe := func(padding string) (events []string) {
		g := enginetest.Load(t, "func F(ctx context.Context, list []int, do func(context.Context) error) (err error) {\n"+padding+body).Graph("F")
		for _, n := range g.Nodes {
			events = append(events, fmt.Sprint(n.Op, len(n.Prev), len(n.Next), n.Loop != nil && n.Loop.Counted))
		}
		return events
	}
	if got, want := describe(numbered(600, "v# := len(list); _ = v#")), describe(""); !slices.Equal(got, want) {
		t.Errorf("got events\n%q, want\n%q", got, want)
	}
}

func TestOnlyIdleLogLinesAreNoEvents(t *testing.T) {
	source := enginetest.Load(t, `
type logger interface {
	Infof(string, ...any)
	Login(string)
}

func F(ctx context.Context, l logger, w io.Writer, n int, do func() error) {
	log.Printf("%d", n) // idle
	l.Infof("starting") // idle
	fmt.Println("starting", n) // idle
	l.Login("guest") // event
	fmt.Fprintln(w, "starting") // event
	l.Infof("%v", ctx) // event
	if do() != nil {
		l.Infof("failed") // event
	}
	if ctx.Err() != nil {
		l.Infof("ended") // event
	}
}`)
	g := source.Graph("F")
	if idle, events := source.Nodes(g, flow.Call, "idle"), source.Nodes(g, flow.Call, "event"); len(idle) != 0 || len(events) != 5 {
		t.Errorf("got %d idle lines and %d others as events, want 0 and 5", len(idle), len(events))
	}
}
