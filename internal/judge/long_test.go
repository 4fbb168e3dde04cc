package judge

import (
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/engine/enginetest"
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

func TestCallTakesLong(t *testing.T) {
	var readers strings.Builder
	for i := range 100 {
		readers.WriteString("func (s *Service) Get" + strings.Repeat("x", i+1) + "() { s.timed.Get(\"\") }\n")
	}
	source := enginetest.Load(t, `
type Service struct{ timed, bare, made *http.Client }

func New(build func() *http.Client) *Service {
	return &Service{timed: &http.Client{Timeout: time.Second}, bare: &http.Client{}, made: build()}
}

func (s *Service) Calls(ctx context.Context, given *http.Client, addr string) {
	s.timed.Get(addr) // timed
	s.bare.Get(addr) // bare
	s.made.Get(addr) // made
	given.Get(addr) // given
	http.DefaultClient.Get(addr) // default
	net.Dial("tcp", addr) // far
	net.Dial("unix", addr) // near
	ask := exec.Command("git", "rev-parse", addr)
	ask.Run() // asks
	fetch := exec.Command("git", "fetch", "version")
	fetch.Run() // fetches
}
`+readers.String())
	g := source.Graph("Service.Calls")
	for mark, want := range map[string]flow.Truth{
		"timed": flow.No, "bare": flow.Yes, "made": flow.No, "given": flow.Maybe, "default": flow.Yes,
		"far": flow.Yes, "near": flow.No, "asks": flow.No, "fetches": flow.Yes,
	} {
		if got := NewFunction(g, source.Syntax).TakesLong(source.Node(g, flow.Call, mark)); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", mark, got.truth, got.why, want)
		}
	}
}

func TestOverruns(t *testing.T) {
	for name, test := range map[string]struct {
		loop, length string
		want         flow.Truth
	}{
		"short and last":    {"for ctx.Err() == nil", "time.Second", flow.No},
		"long and last":     {"for ctx.Err() == nil", "time.Minute", flow.Yes},
		"variable and last": {"for ctx.Err() == nil", "every", flow.Maybe},
		"few short ones":    {"for range 5", "time.Second", flow.No},
		"many short ones":   {"for range 6", "time.Second", flow.Yes},
		"rest of a period":  {"for ctx.Err() == nil", "every - time.Since(start)", flow.No},
	} {
		source := enginetest.Load(t, `
func Poll(ctx context.Context, start time.Time, every time.Duration, poll func()) {
	`+test.loop+` {
		poll()
		time.Sleep(`+test.length+`) // pause
	}
}`)
		g := source.Graph("Poll")
		pause := source.Node(g, flow.Wait, "pause")
		if got := NewFunction(g, source.Syntax).Overruns(pause, lifetime.AtHand(pause)); got.truth != test.want {
			t.Errorf("%s: got %v (%s), want %v", name, got.truth, got.why, test.want)
		}
	}
}

func TestSignsThatAContextIsMeantToBeUnheeded(t *testing.T) {
	source := enginetest.Load(t, `
func Logs(ctx context.Context, try func() bool) {
	for i := 0; i < 3 && !try(); i++ {
		log.Print(ctx)
	}
}

func Works(ctx context.Context, try func(context.Context) bool) {
	for i := 0; i < 3 && !try(ctx); i++ {
	}
}

func Dials(addr string, limit time.Duration, secure bool) {
	if limit > 0 {
		net.DialTimeout("tcp", addr, limit)
	} else {
		net.Dial("tcp", addr) // opts out
	}
	if secure {
		net.DialTimeout("tcp", addr, limit)
	} else {
		net.Dial("tcp", addr) // forgets
	}
}`)
	isMeant := func(function string, pick func(*flow.Graph) *flow.Node) bool {
		g := source.Graph(function)
		return len((&Candidate{in: NewFunction(g, source.Syntax)}).UnlessMeant(pick(g)).intents) > 0
	}
	head := func(g *flow.Graph) *flow.Node { return g.Loops[0].Head }
	dial := func(mark string) func(*flow.Graph) *flow.Node {
		return func(g *flow.Graph) *flow.Node { return source.Node(g, flow.Call, mark) }
	}
	if !isMeant("Logs", head) || isMeant("Works", head) {
		t.Error("only the loop that just logs with its context is meant")
	}
	if !isMeant("Dials", dial("opts out")) || isMeant("Dials", dial("forgets")) {
		t.Error("only the dial that follows a test of the timeout is meant")
	}
}
