package judge

import (
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/linktest"
)

func TestOverlooked(t *testing.T) {
	const (
		library = "-- other.org/kv --\ntype DB struct{}\nfunc (DB) Get(context.Context) (int, error) { return 0, nil }\n"
		timed   = "func main() { ctx, cancel := context.WithTimeout(context.Background(), time.Second); defer cancel(); top(ctx) }\n"
		holds   = timed + "func top(ctx context.Context) { if ctx.Err() == nil { cut() } }\n"
		serves  = "func main() { http.HandleFunc(`/`, serve) }\nfunc serve(http.ResponseWriter, *http.Request) { cut() }\n"
		limits  = "func limit(h http.Handler) http.Handler { return http.TimeoutHandler(h, time.Second, ``) }\n"
		lookup  = "func cut() ([]string, error) { return net.DefaultResolver.LookupHost(context.Background(), `a`) }\n"
		query   = "var db *sql.DB\nfunc cut() (*sql.Rows, error) { return db.QueryContext(context.Background(), `q`) }\n"
		get     = "func cut() (int, error) { return kv.DB{}.Get(context.Background()) }\n"
		chain   = "func a() { b() }\nfunc b() { c() }\nfunc c() { cut() }\n"
		behind  = "type querier interface{ QueryContext(context.Context, string, ...any) (*sql.Rows, error) }\nvar db querier = &sql.DB{}\n" +
			"func cut() (*sql.Rows, error) { return db.QueryContext(context.Background(), `q`) }\n"
		fields = "type job struct{ run func(context.Context) error }\nvar db *sql.DB\n" +
			"var slow, quick = job{func(ctx context.Context) error { return db.PingContext(ctx) }}, job{func(context.Context) error { return nil }}\n" +
			"func do(ctx context.Context, j job) error { return j.run(ctx) }\nfunc cut() error { return do(context.Background(), quick) }\n"
	)
	for name, c := range map[string]struct {
		source string
		want   flow.Truth
	}{
		"a service under a deadline":       {holds + lookup, flow.Yes},
		"a service far below a deadline":   {strings.Replace(holds, "cut()", "a()", 1) + chain + lookup, flow.Maybe},
		"a service under a request":        {serves + lookup, flow.Maybe},
		"a service far below a request":    {strings.Replace(serves, "cut()", "a()", 1) + chain + lookup, flow.No},
		"a query under a deadline":         {holds + query, flow.Maybe},
		"a query behind an interface":      {holds + behind, flow.Maybe},
		"a query that may fail unheard":    {holds + "var db *sql.DB\nfunc cut() { db.QueryContext(context.Background(), `q`) }\n", flow.No},
		"a query under a request":          {serves + query, flow.No},
		"a query under timeout middleware": {serves + limits + query, flow.Maybe},
		"a context that is never used":     {timed + "func top(ctx context.Context) { cut() }\n" + query, flow.Yes},
		"a context that has no name":       {timed + "func top(_ context.Context) { cut() }\n" + query, flow.Maybe},
		"Background to an unknown method":  {holds + get, flow.No},
		"TODO to an unknown method":        {holds + strings.Replace(get, "Background", "TODO", 1), flow.Maybe},
		"another object's function":        {holds + fields, flow.No},
	} {
		t.Run(name, func(t *testing.T) {
			p := linktest.Load(t, library+"-- main --\n"+c.source)
			trace := &Trace{Program: p, Site: linktest.Func(t, p, "main.cut").Steps[0]}
			if !trace.Site.IsCall(models.Background) {
				t.Fatalf("cut starts with %s", trace.Site.Callee())
			}
			use := p.SlowUse(trace.Site)
			if got := trace.Overlooked(use, p.Holder(use.At)); got.truth != c.want {
				t.Errorf("got %v (%s), want %v", got.truth, got.why, c.want)
			}
		})
	}
}
