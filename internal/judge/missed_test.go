package judge

import (
	"testing"

	"github.com/cancellint/cancellint/internal/engine/enginetest"
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

const owners = `
type Pool struct {
	mu      sync.Mutex
	closed  bool
	slots   chan struct{}
	quit    chan struct{}
	running sync.WaitGroup
}

func (p *Pool) Stop() { close(p.quit); p.running.Wait() }

func Slot(p *Pool) {
	p.slots <- struct{}{}
	<-p.quit // turn
}

func OthersSlot(p, other *Pool) {
	other.slots <- struct{}{}
	<-p.quit // turn
}

func Count(p *Pool) {
	p.running.Add(1)
	<-p.quit // turn
}

func Guarded(p *Pool) {
	p.running.Add(1)
	p.mu.Lock()
	if !p.closed {
		<-p.quit // turn
	}
	p.mu.Unlock()
}

func Unlocked(p *Pool) {
	p.running.Add(1)
	p.mu.Lock()
	closed := p.closed
	p.mu.Unlock()
	if !closed {
		<-p.quit // turn
	}
}
`

func TestMissedAndCanTurn(t *testing.T) {
	source := enginetest.Load(t, owners)
	for _, test := range []struct {
		function        string
		missed, canTurn flow.Truth
	}{
		{"Slot", flow.No, flow.Yes},
		{"OthersSlot", flow.Maybe, flow.Yes},
		{"Count", flow.Yes, flow.Yes},
		{"Guarded", flow.Yes, flow.No},
		{"Unlocked", flow.Yes, flow.Yes},
	} {
		g := source.Graph(test.function)
		f, turn := NewFunction(g, source.Syntax), source.Node(g, flow.Recv, "turn")
		if got := f.Missed(lifetime.Claims(g)[0], turn, nil); got.truth != test.missed {
			t.Errorf("%s: Missed is %v (%s), want %v", test.function, got.truth, got.why, test.missed)
		}
		if got := f.CanTurn(turn); got.truth != test.canTurn {
			t.Errorf("%s: CanTurn is %v (%s), want %v", test.function, got.truth, got.why, test.canTurn)
		}
	}
}

func TestStopsMidCall(t *testing.T) {
	const worker = `
type Log struct {
	quit    chan struct{}
	writers sync.WaitGroup
}

func Serve(l *Log) {
	<-l.quit // stop
}

func Append(l *Log, lines chan int) { lines <- 1; <-lines }

func Begin(l *Log, lines chan int) {
	l.writers.Add(1)
	go func() { defer l.writers.Done(); Append(l, lines) }()
}
`
	for end, want := range map[string]flow.Truth{
		"l.writers.Wait(); close(l.quit)":                      flow.No,
		"close(l.quit); l.writers.Wait()":                      flow.Maybe,
		"go Append(l, nil); l.writers.Wait(); close(l.quit)":   flow.Maybe,
		"if l.quit != nil { l.writers.Wait() }; close(l.quit)": flow.Maybe,
	} {
		source := enginetest.Load(t, worker+"\nfunc End(l *Log) { "+end+" }\n")
		stop := source.Node(source.Graph("Serve"), flow.Recv, "stop")
		if got := NewFunction(source.Graph("Append"), source.Syntax).StopsMidCall(stop); got.truth != want {
			t.Errorf("%s: %v (%s), want %v", end, got.truth, got.why, want)
		}
	}
}

func TestLimitsWorkAndRunsOn(t *testing.T) {
	source := enginetest.Load(t, `
type Gate chan struct{}

func (g Gate) Lock()  { g <- struct{}{} }
func (g Gate) Enter() { g <- struct{}{} }

func Sends(ctx context.Context, g Gate, next func() int) {
	g.Lock()
	relay(ctx, next)
}

func Works(ctx context.Context, g Gate, next func() int) {
	g.Enter()
	await(ctx, next)
}

func relay(ctx context.Context, next func() int) int {
	out := make(chan int)
	go func() {
		for {
			out <- next()
		}
	}()
	select {
	case n := <-out:
		return n
	case <-ctx.Done():
		return 0
	}
}

func await(ctx context.Context, next func() int) int {
	out := make(chan int, 1)
	go func() { out <- next() }()
	select {
	case n := <-out:
		return n
	case <-ctx.Done():
		return 0
	}
}
`)
	for function, want := range map[string]flow.Truth{"Sends": flow.No, "Works": flow.Maybe} {
		g := source.Graph(function)
		f, a := NewFunction(g, source.Syntax), lifetime.Abandonments(g)[0]
		if got := f.LimitsWork(lifetime.Claims(g)[0]); got.truth != want {
			t.Errorf("%s: LimitsWork is %v (%s), want %v", function, got.truth, got.why, want)
		}
		if got := f.RunsOn(a, a.Onward(lifetime.IsExit)); got.truth != want {
			t.Errorf("%s: RunsOn is %v (%s), want %v", function, got.truth, got.why, want)
		}
	}
}

func TestASignalThatOnlyAStopSendsEndsTheOwner(t *testing.T) {
	for sender, want := range map[string]flow.Truth{"Close": flow.No, "Interrupt": flow.Maybe} {
		source := enginetest.Load(t, `
type Pool struct{ slots, halt chan struct{} }

func (p *Pool) `+sender+`() { p.halt <- struct{}{} }

func Slot(p *Pool) {
	p.slots <- struct{}{}
	<-p.halt // turn
}
`)
		g := source.Graph("Slot")
		if got := NewFunction(g, source.Syntax).Missed(lifetime.Claims(g)[0], source.Node(g, flow.Recv, "turn"), nil); got.truth != want {
			t.Errorf("%s: %v (%s), want %v", sender, got.truth, got.why, want)
		}
	}
}
