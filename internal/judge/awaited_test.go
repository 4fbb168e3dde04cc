package judge

import (
	"testing"

	"github.com/cancellint/cancellint/internal/engine/enginetest"
	"github.com/cancellint/cancellint/internal/engine/flow"
)

func TestAwaitedAndHoldsUp(t *testing.T) {
	source := enginetest.Load(t, `
func Called(done chan int) {
	<-done // wait
}

func Joined(done chan int) {
	over := make(chan int)
	go func() {
		<-done // wait
		close(over)
	}()
	<-over
}

func Signalled(done, over chan int) {
	go func() {
		<-done // wait
		close(over)
	}()
}

func Forgotten(done chan int) {
	go func() {
		<-done // wait
	}()
}

func Serving(jobs chan int, done chan int) {
	go func() {
		for range jobs {
			<-done // wait
		}
	}()
}
`)
	for _, test := range []struct {
		function         string
		awaited, holdsUp flow.Truth
	}{
		{"Called", flow.Yes, flow.Yes},
		{"Joined", flow.Yes, flow.Yes},
		{"Signalled", flow.Maybe, flow.Maybe},
		{"Forgotten", flow.No, flow.No},
		{"Serving", flow.No, flow.Yes},
	} {
		g := source.Graph(test.function)
		f, wait := NewFunction(g, source.Syntax), source.Node(g, flow.Wait, "wait")
		if got := f.Awaited(wait.Task); got.truth != test.awaited {
			t.Errorf("%s: Awaited is %v (%s), want %v", test.function, got.truth, got.why, test.awaited)
		}
		if got := f.HoldsUp(wait); got.truth != test.holdsUp {
			t.Errorf("%s: HoldsUp is %v (%s), want %v", test.function, got.truth, got.why, test.holdsUp)
		}
	}
}

func TestUnwanted(t *testing.T) {
	source := enginetest.Load(t, `
func Cancelled(ctx context.Context, work func()) {
	done := make(chan int)
	go func() { work(); close(done) }()
	select {
	case <-done:
	case <-ctx.Done(): // expiry
	}
}

func Fails(work func()) error {
	done := make(chan int)
	go func() { work(); close(done) }()
	select {
	case <-done:
		return nil
	case <-time.After(time.Second): // expiry
		return errors.New("slow")
	}
}

func CarriesOn(work func()) {
	done := make(chan int)
	go func() { work(); close(done) }()
	select {
	case <-done:
	case <-time.After(time.Second): // expiry
		log.Print("slow")
	}
}

func AwaitsStart(ctx context.Context, work func()) error {
	ready := make(chan int)
	go func() {
		close(ready)
		for ctx.Err() == nil {
			work()
		}
	}()
	select {
	case <-ready:
		return nil
	case <-time.After(time.Second): // expiry
		return errors.New("slow")
	}
}
`)
	for function, want := range map[string]flow.Truth{"Cancelled": flow.Yes, "Fails": flow.Yes, "CarriesOn": flow.No, "AwaitsStart": flow.No} {
		g := source.Graph(function)
		expiry := source.Node(g, flow.Recv, "expiry")
		exit := flow.From(expiry).Reach(g.Tasks[0].Exit, nil)
		if got := NewFunction(g, source.Syntax).Unwanted(g.Tasks[1], expiry, exit); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", function, got.truth, got.why, want)
		}
	}
}
