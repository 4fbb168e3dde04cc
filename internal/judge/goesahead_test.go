package judge

import (
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/engine/enginetest"
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

func TestWorkAfterAnUnheededEnd(t *testing.T) {
	// The helper is too large to be looked into.
	prelude := `
func valid(n int) error {
` + strings.Repeat("if n = n*3 + 1; n < 0 { return fmt.Errorf(\"bad\") }\n", 100) + `return nil
}

func F(ctx context.Context, n int, slots chan int, send func() error, call func(context.Context) error) error {
	select {
	case <-ctx.Done():
	case <-slots:
	}
`
	const check = "if ctx.Err() != nil { return nil }\n"
	for _, test := range []struct {
		name, sequel      string
		goesAhead, counts flow.Truth
	}{
		{"blind work", "return send()", flow.Yes, flow.Yes},
		{"work that takes the context", "return call(ctx)", flow.Yes, flow.No},
		{"a second wait", "select { case slots <- 1: ; case <-ctx.Done(): }\nreturn send()", flow.No, flow.Yes},
		{"a check after validation", "if valid(n) != nil { return nil }\n" + check + "return send()", flow.Yes, flow.No},
		{"a check after the work", "if send() != nil { return nil }\n" + check + "return send()", flow.Yes, flow.Yes},
		{"a check with nothing behind it", "if valid(n) != nil { return nil }\n" + check + "return nil", flow.Yes, flow.Yes},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := &Function{Graph: enginetest.Load(t, prelude+test.sequel+"\n}").Graph("F")}
			arm := lifetime.Expiries(f.Graph)[0]
			work := flow.From(arm).Search(lifetime.At(lifetime.Works), nil)
			if got := f.GoesAhead(work, arm); got.truth != test.goesAhead {
				t.Errorf("GoesAhead says %q", got.why)
			}
			if got := f.CountsOnWait(work, arm); got.truth != test.counts {
				t.Errorf("CountsOnWait says %q", got.why)
			}
		})
	}
}
