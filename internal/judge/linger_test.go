package judge

import (
	"testing"

	"github.com/cancellint/cancellint/internal/engine/enginetest"
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

func TestLingers(t *testing.T) {
	source := enginetest.Load(t, `
type Service struct {
	Life    context.Context
	closing atomic.Bool
}

func Signals() { signal.NotifyContext(context.Background(), os.Interrupt) }
func Bare()    { context.WithCancel(context.Background()) }
func Soon()    { context.WithTimeout(context.Background(), time.Second) }
func Late()    { context.WithTimeout(context.Background(), time.Hour) }

func Child(ctx context.Context)     { context.WithCancel(ctx) }
func SoonChild(ctx context.Context) { context.WithTimeout(ctx, time.Second) }
func OfRequest(r *http.Request)     { context.WithCancel(r.Context()) }
func OfService(s *Service)          { context.WithCancel(s.Life) }

func LeavesWork(run func(context.Context)) {
	ctx, _ := context.WithCancel(context.Background())
	go func() { run(ctx) }()
}

func JoinsWork(run func(context.Context) error) error {
	ctx, _ := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- run(ctx) }()
	return <-done
}

func PassesOn(run func(context.Context)) {
	ctx, _ := context.WithCancel(context.Background())
	run(ctx)
}

func ParentEnded(s *Service, run func(context.Context) error) error {
	ctx, _ := context.WithCancel(s.Life)
	if s.closing.Load() || s.Life.Err() != nil {
		return s.Life.Err()
	}
	run(ctx)
	run(ctx)
	return nil // other
}

func OnlyGivesParentsError(s *Service, done chan int) error {
	context.WithCancel(s.Life)
	select {
	case <-done:
	case <-s.Life.Done():
	}
	return s.Life.Err()
}
`)
	for function, want := range map[string]flow.Truth{
		"Signals": flow.Yes, "OfService": flow.Yes, "LeavesWork": flow.Yes, "OnlyGivesParentsError": flow.Yes,
		"Late": flow.Maybe, "Child": flow.Maybe, "SoonChild": flow.Maybe, "OfRequest": flow.Maybe, "PassesOn": flow.Maybe,
		"Bare": flow.No, "Soon": flow.No, "JoinsWork": flow.No, "ParentEnded": flow.No,
	} {
		g := source.Graph(function)
		derive := g.All(flow.Derive)[0]
		lost := flow.From(derive).Search(lifetime.IsExit, lifetime.Among(source.Nodes(g, flow.Return, "other")...))
		if got := NewFunction(g, source.Syntax).Lingers(derive, lost); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", function, got.truth, got.why, want)
		}
	}
}
