package lifetime_test

import (
	"slices"
	"testing"

	"github.com/cancellint/cancellint/internal/engine/enginetest"
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

// expectMarked checks that, of the events with one operation on lines marked yes or no, pick picks just the former.
func expectMarked(t *testing.T, code string, op flow.Op, pick func(*flow.Node) bool) {
	t.Helper()
	source := enginetest.Load(t, code)
	for mark, want := range map[string]bool{"yes": true, "no": false} {
		source.Node(source.Graph("F"), op, mark)
		for _, n := range source.Nodes(source.Graph("F"), op, mark) {
			if pick(n) != want {
				t.Errorf("wrong answer for: %s", source.Line(n.Pos()))
			}
		}
	}
}

func TestDescends(t *testing.T) {
	expectMarked(t, `
func F(ctx, other context.Context, flag bool, use func(context.Context)) {
	child, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	either := other
	if flag {
		either = child
	}
	use(ctx) // yes
	use(child) // yes
	use(either) // yes
	use(context.WithValue(child, 1, 2)) // yes
	use(other) // no
	use(context.WithoutCancel(child)) // no
}`, flow.Call, func(n *flow.Node) bool { return lifetime.Descends(n.Args[0], n.Frame.Args[0]) })
}

func TestCanEnd(t *testing.T) {
	expectMarked(t, `
func F(ctx context.Context, use func(context.Context)) {
	child, cancel := context.WithCancel(context.Background())
	defer cancel()
	use(ctx) // yes
	use(child) // yes
	use(context.TODO()) // no
	use(context.WithoutCancel(ctx)) // no
}`, flow.Call, func(n *flow.Node) bool { return lifetime.CanEnd(n.Args[0]) })
}

func TestExpires(t *testing.T) {
	expectMarked(t, `
func F(ctx context.Context, done chan int, ticker *time.Ticker) {
	select {
	case <-done: // no
	case <-ticker.C: // no
	case <-time.After(time.Second): // yes
	case <-ctx.Done(): // yes
	}
	<-time.After(time.Second) // no
}`, flow.Recv, lifetime.Expires)
}

func TestUnbounded(t *testing.T) {
	expectMarked(t, `
func F(ctx context.Context, done chan int, wg *sync.WaitGroup) {
	<-done // yes
	wg.Wait() // yes
	select { // yes
	case <-done:
	case <-context.Background().Done():
	}
	select { // no
	case <-done:
	case <-ctx.Done():
	}
	select { // no
	case <-done:
	default:
	}
	time.Sleep(time.Second) // no
}`, flow.Wait, lifetime.Unbounded)
}

func TestPeersAreAllKnownUnlessTheChannelLeaves(t *testing.T) {
	expectMarked(t, `
func F(given chan int, unseen func(chan int)) {
	kept, lent := make(chan int), make(chan int)
	go func() { kept <- 1 }()
	unseen(lent)
	<-kept // yes
	<-lent // no
	<-given // no
}`, flow.Recv, func(n *flow.Node) bool {
		_, all := lifetime.Peers(n.Graph(), n.Obj)
		return all
	})
}

func TestNearIsAWrapperAtAnyDistance(t *testing.T) {
	expectMarked(t, `
func pause(ctx context.Context) {
	log.Print("pausing")
	<-ctx.Done() // yes
}

func relay(ctx context.Context) { pause(ctx) }

func job(ctx context.Context, work func() error) {
	if work() == nil {
		<-ctx.Done() // no
	}
}

func F(a, b, c context.Context, work func() error) {
	defer job(a, work)
	defer relay(b)
	work()
	<-c.Done() // yes
}`, flow.Recv, lifetime.Near)
}

func TestWorksLeavesOutReports(t *testing.T) {
	expectMarked(t, `
type store interface {
	Save(string) error
	Note(string, error)
	Flush()
}

func F(s store) {
	err := s.Save("row") // yes
	s.Flush() // yes
	s.Note("saved", err) // no
	log.Print(err) // no
}`, flow.Call, lifetime.Works)
}

func TestAbandonmentIsOfTheTaskThatWasWaitedFor(t *testing.T) {
	source := enginetest.Load(t, `
func F(ctx context.Context, work func()) {
	done := make(chan int, 1)
	go work()
	go func() { work(); done <- 1 }() // awaited
	select {
	case <-done:
	case <-ctx.Done(): // expiry
	}
}`)
	g := source.Graph("F")
	want := []lifetime.Abandonment{{Expiry: source.Node(g, flow.Recv, "expiry"), Work: source.Node(g, flow.Spawn, "awaited").Started}}
	if got := lifetime.Abandonments(g); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
