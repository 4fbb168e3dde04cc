package judge

import (
	"testing"

	"github.com/cancellint/cancellint/internal/engine/enginetest"
	"github.com/cancellint/cancellint/internal/engine/flow"
)

func TestHeeds(t *testing.T) {
	source := enginetest.Load(t, `
type Service struct {
	Life context.Context
	idle chan int
}

func (s *Service) Abort(ctx context.Context, why error) error {
	select {
	case <-s.idle:
		return nil
	case <-ctx.Done(): // abort
		return ctx.Err()
	}
}

func (s *Service) Drain(ctx context.Context) error {
	select {
	case <-s.idle:
		return nil
	case <-ctx.Done(): // drain
		return ctx.Err()
	}
}

func Remote(ctx context.Context, db *sql.DB, why error) {
	<-ctx.Done()
	db.ExecContext(ctx, "UPDATE", why) // call
}

func Unseen(ctx context.Context, save func(context.Context) error) {
	<-ctx.Done()
	save(ctx) // call
}

func Hook(ctx context.Context, onEnd func(context.Context) error) {
	<-ctx.Done()
	if onEnd != nil {
		onEnd(ctx) // call
	}
}

func Aborts(ctx context.Context, s *Service, why error) { <-ctx.Done(); s.Abort(ctx, why) }
func Drains(ctx context.Context, s *Service)            { <-ctx.Done(); s.Drain(ctx) }
func Stops(s *Service)                                  { <-s.Life.Done(); s.Drain(s.Life) }
`)
	for _, test := range []struct {
		function string
		op       flow.Op
		mark     string
		want     flow.Truth
	}{
		{"Remote", flow.Call, "call", flow.Yes},
		{"Unseen", flow.Call, "call", flow.Maybe},
		{"Hook", flow.Call, "call", flow.No},
		{"Aborts", flow.Recv, "abort", flow.No},
		{"Drains", flow.Recv, "drain", flow.Yes},
		{"Stops", flow.Recv, "drain", flow.No},
	} {
		g := source.Graph(test.function)
		if got := NewFunction(g, source.Syntax).Heeds(source.Node(g, test.op, test.mark)); got.truth != test.want {
			t.Errorf("%s: got %v (%s), want %v", test.function, got.truth, got.why, test.want)
		}
	}
}
