package judge

import (
	"slices"
	"testing"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/linktest"
)

// traceOfCut returns the trace from the Background in main.cut, its slow use and the hold on that.
func traceOfCut(t *testing.T, source string) (*Trace, *link.Use, *link.Hold) {
	p := linktest.Load(t, source)
	steps := linktest.Func(t, p, "main.cut").Steps
	trace := &Trace{Program: p, Site: steps[slices.IndexFunc(steps, func(n *link.Node) bool { return n.IsCall(models.Background) })]}
	use := p.SlowUse(trace.Site)
	return trace, use, p.Holder(use.At)
}

func TestDelaysRequest(t *testing.T) {
	const (
		common = "-- main --\nfunc cut() ([]string, error) { return net.DefaultResolver.LookupHost(context.Background(), `a`) }\n" +
			"func top(ctx context.Context) { if ctx.Err() == nil { cut() } }\n" +
			"func limit(ctx context.Context) { ctx, cancel := context.WithTimeout(ctx, time.Second); defer cancel(); top(ctx) }\n"
		serve = "func serve(_ http.ResponseWriter, r *http.Request) "
	)
	for name, c := range map[string]struct {
		source string
		want   flow.Truth
	}{
		"on a request's context":         {serve + "{ limit(r.Context()) }", flow.Yes},
		"set afresh below a handler":     {serve + "{ limit(context.Background()) }", flow.Yes},
		"in a job that a handler starts": {serve + "{ go limit(context.Background()) }", flow.Maybe},
		"in a tool":                      {"func main() { limit(context.Background()) }", flow.Maybe},
		"at start-up, in shared code":    {"func main() { limit(context.Background()) }\n" + serve + "{ top(r.Context()) }", flow.Maybe},
	} {
		trace, _, hold := traceOfCut(t, common+c.source+"\n")
		if got := trace.DelaysRequest(hold); got.truth != c.want {
			t.Errorf("%s: got %v (%s), want %v", name, got.truth, got.why, c.want)
		}
	}
}

func TestRedisCommandOutlasts(t *testing.T) {
	const redis = "-- github.com/redis/go-redis/v9 --\ntype Client struct{}\n" +
		"func (Client) Get(context.Context) error { return nil }\nfunc (Client) BLPop(context.Context) error { return nil }\n"
	for _, c := range []struct {
		command, limit string
		want           flow.Truth
	}{
		{"Get", "time.Minute", flow.Maybe},
		{"Get", "time.Second", flow.Yes},
		{"BLPop", "time.Minute", flow.Yes},
	} {
		trace, use, hold := traceOfCut(t, redis+"-- main --\nfunc cut() error { return v9.Client{}."+c.command+"(context.Background()) }\n"+
			"func main() { ctx, cancel := context.WithTimeout(context.Background(), "+c.limit+"); defer cancel(); cut(); ctx.Err() }\n")
		if got := trace.Outlasts(use, hold.Context); got.truth != c.want {
			t.Errorf("%s under %s: got %v (%s), want %v", c.command, c.limit, got.truth, got.why, c.want)
		}
	}
}
