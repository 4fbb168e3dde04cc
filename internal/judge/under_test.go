package judge

import (
	"testing"

	"github.com/cancellint/cancellint/internal/engine/enginetest"
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

func TestWorksUnder(t *testing.T) {
	source := enginetest.Load(t, `
func Takes(ctx context.Context) {
	http.Get("") // takes
}

func Uses(w http.ResponseWriter, r *http.Request, check func(context.Context) error) {
	if check(r.Context()) == nil {
		http.Get("") // uses
	}
}

func Ignores(w http.ResponseWriter, r *http.Request) {
	http.Get("") // ignores
}`)
	for _, test := range []struct {
		function, mark string
		want           flow.Truth
	}{{"Takes", "takes", flow.Yes}, {"Uses", "uses", flow.Yes}, {"Ignores", "ignores", flow.Maybe}} {
		g := source.Graph(test.function)
		ctx := lifetime.AtHand(source.Node(g, flow.Call, test.mark))
		if got := NewFunction(g, source.Syntax).WorksUnder(ctx); got.truth != test.want {
			t.Errorf("%s: got %v (%s), want %v", test.function, got.truth, got.why, test.want)
		}
	}
}

func TestATimeoutOnBackgroundIsOnlyATimer(t *testing.T) {
	for parent, want := range map[string]flow.Truth{"ctx": flow.Yes, "context.Background()": flow.Maybe} {
		source := enginetest.Load(t, `
func Wait(ctx context.Context, done chan int) {
	limited, cancel := context.WithTimeout(`+parent+`, time.Second)
	defer cancel()
	select {
	case <-done:
	case <-limited.Done():
	}
}`)
		g := source.Graph("Wait")
		if got := NewFunction(g, source.Syntax).LeavesRoutinely(lifetime.Expiries(g)[0]); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", parent, got.truth, got.why, want)
		}
	}
}
