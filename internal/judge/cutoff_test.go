package judge

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/link/linktest"
)

// The four questions that a cut raises are answered together: the lowest answer counts.
func TestCutOff(t *testing.T) {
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
		redis  = "-- github.com/redis/go-redis/v9 --\ntype Client struct{}\nfunc (Client) Get(context.Context) error { return nil }\nfunc (Client) BLPop(context.Context) error { return nil }\n"
		cached = "func cut() error { return v9.Client{}.Get(context.Background()) }\n"
		lazy   = "var db *sql.DB\nvar rows *sql.Rows\nfunc cut() (err error) { if rows != nil { return nil }; rows, err = db.QueryContext(context.Background(), `q`); return err }\n"
		fills  = "var db *sql.DB\nvar rows *sql.Rows\nfunc cut() (err error) { if rows == nil { rows, err = db.QueryContext(context.Background(), `q`) }; return err }\n"
		beside = "func cut(ctx context.Context) (int, error) { n, err := kv.DB{}.Get(context.Background()); ctx.Done(); return n, err }\n"
		parts  = timed + "type part interface{ start() }\nvar parts = []part{A{}, B{}, C{}, D{}, E{}}\n" +
			"type (A struct{}; B struct{}; C struct{}; D struct{}; E struct{})\n" +
			"func (A) start() { cut() }\nfunc (B) start() {}\nfunc (C) start() {}\nfunc (D) start() {}\nfunc (E) start() {}\n" +
			"func top(ctx context.Context) { for _, p := range parts { p.start() } }\n"
		drops   = "func Top(ctx context.Context) { cut() }\nfunc main() {}\n"
		forks   = "var on bool\nfunc a() { if on { b() } }\nfunc b() { if on { c() } }\nfunc c() { if on { cut() } }\n"
		fetch   = "var client = &http.Client{Timeout: 5 * time.Second}\nfunc cut() (*http.Response, error) { r, _ := http.NewRequestWithContext(context.Background(), `GET`, `u`, nil); return client.Do(r) }\n"
		retries = "type retry struct{ try func() }\nfunc (r retry) do() { r.try() }\nfunc other() { retry{func() { cut() }}.do() }\n" +
			"func top(ctx context.Context) { retry{func() {}}.do() }\n"
		prefers = "type plain interface{ Sync() }\ntype aware interface{ SyncContext(context.Context) }\ntype T struct{}\nfunc (T) Sync() { cut() }\nvar v plain = T{}\n" +
			"func top(ctx context.Context) { if a, ok := v.(aware); ok { a.SyncContext(ctx); return }; v.Sync() }\n"
		limited = "ctx, cancel := context.WithTimeout(context.Background(), time.Second); defer cancel(); "
		first   = "func first(context.Context) {}\n"
		twin    = "func cut() ([]string, error) { return cutContext(context.Background()) }\n" +
			"func cutContext(ctx context.Context) ([]string, error) { return net.DefaultResolver.LookupHost(ctx, `a`) }\n"
		plugin = "var hook func(context.Context) (int, error)\nfunc run(ctx context.Context) (int, error) { return hook(ctx) }\n" +
			"func cut() (int, error) { return run(context.Background()) }\n"
		guesses = "type doer interface{ do() }\ntype (A struct{}; B struct{}; C struct{})\nvar outer, inner doer = A{}, B{}\n" +
			"func init() { outer, inner = C{}, C{} }\nfunc (A) do() { inner.do() }\nfunc (B) do() { cut() }\nfunc (C) do() {}\n"
		waits = "var jobs chan int\nfunc put(ctx context.Context) { select { case jobs <- 1: case <-ctx.Done(): } }\n" +
			"func cut(ctx context.Context) { put(context.Background()); ctx.Done() }\n"
		oauth = "-- golang.org/x/oauth2 --\ntype Config struct{}\nfunc (Config) Exchange(context.Context) (int, error) { return 0, nil }\n"
	)
	patient := strings.Replace(holds, "time.Second", "time.Minute", 1)
	remarked := func(comment string) string { return holds + strings.Replace(lookup, "{ ", "{\n// "+comment+"\n", 1) }
	for name, c := range map[string]struct {
		source string
		want   flow.Truth
	}{
		"a service under a deadline":        {holds + lookup, flow.Yes},
		"a service far below a deadline":    {strings.Replace(holds, "cut()", "a()", 1) + chain + lookup, flow.Maybe},
		"a service under a request":         {serves + lookup, flow.Yes},
		"a service far below a request":     {strings.Replace(serves, "cut()", "a()", 1) + chain + lookup, flow.No},
		"a query under a deadline":          {holds + query, flow.Maybe},
		"a query behind an interface":       {holds + behind, flow.Maybe},
		"a query that may fail unheard":     {holds + "var db *sql.DB\nfunc cut() { db.QueryContext(context.Background(), `q`) }\n", flow.No},
		"a query under a request":           {serves + query, flow.No},
		"a query under timeout middleware":  {serves + limits + query, flow.Maybe},
		"a context that is never used":      {timed + "func top(ctx context.Context) { cut() }\n" + query, flow.Yes},
		"a context that has no name":        {timed + "func top(_ context.Context) { cut() }\n" + query, flow.Maybe},
		"Background to an unknown method":   {holds + get, flow.No},
		"TODO to an unknown method":         {holds + strings.Replace(get, "Background", "TODO", 1), flow.Yes},
		"another object's function":         {holds + fields, flow.No},
		"a comment that gives a reason":     {remarked("The caller must not cancel this."), flow.No},
		"a comment that admits a fault":     {remarked("TODO: let the caller cancel this."), flow.Yes},
		"a comment that says nothing":       {remarked("Make a context."), flow.Yes},
		"a comment on the function":         {holds + "// The caller cancels.\n" + strings.Replace(lookup, "{ ", "{\n", 1), flow.Yes},
		"a result that is kept":             {holds + lazy, flow.No},
		"a variable that is filled once":    {holds + fills, flow.No},
		"a result that is renewed":          {holds + strings.Replace(lazy, "!= nil", "!= nil && rows.Next()", 1), flow.Maybe},
		"one of few":                        {strings.Replace(parts, ", C{}, D{}, E{}", "", 1) + get, flow.Yes},
		"one of many":                       {parts + lookup, flow.No},
		"a deadline for an earlier call":    {"func main() { " + limited + "first(ctx); cut() }\n" + first + lookup, flow.No},
		"the same in a handler":             {strings.Replace(serves, "cut()", limited+"first(ctx); cut()", 1) + first + lookup, flow.Maybe},
		"a deadline that spans the call":    {"func main() { " + limited + "first(ctx); cut(); first(ctx) }\n" + first + lookup, flow.Yes},
		"a deadline for a later call":       {"func main() { " + limited + "cut(); first(ctx) }\n" + first + lookup, flow.Yes},
		"a twin below a request":            {serves + twin, flow.Yes},
		"a twin further below a request":    {strings.Replace(serves, "cut()", "c()", 1) + chain + twin, flow.No},
		"a plugin near a request":           {serves + plugin, flow.Yes},
		"a plugin far from a request":       {strings.Replace(serves, "cut()", "b()", 1) + chain + plugin, flow.No},
		"two guesses below a request":       {strings.Replace(serves, "cut()", "outer.do()", 1) + guesses + lookup, flow.No},
		"two guesses below a deadline":      {strings.Replace(holds, "cut()", "outer.do()", 1) + guesses + lookup, flow.Maybe},
		"one guess below a request":         {strings.Replace(serves, "cut()", "inner.do()", 1) + guesses + lookup, flow.Yes},
		"a wait under a worker's context":   {"func main() { for { ctx, stop := context.WithCancel(context.Background()); go cut(ctx); stop() } }\n" + waits, flow.No},
		"a wait under a deadline":           {strings.Replace(timed, "top", "cut", 1) + waits, flow.Maybe},
		"an unknown method by choice":       {"func main() {}\n" + beside, flow.No},
		"the same under a deadline":         {strings.Replace(timed, "top", "cut", 1) + beside, flow.Maybe},
		"Redis under a long deadline":       {patient + cached, flow.No},
		"Redis under a short deadline":      {holds + cached, flow.Maybe},
		"many branches below a deadline":    {strings.Replace(holds, "cut()", "a()", 1) + forks + lookup, flow.No},
		"another object's callback":         {timed + retries + lookup, flow.No},
		"the only callback":                 {timed + strings.Replace(retries, "func() {}", "nil", 1) + lookup, flow.Yes},
		"a fallback":                        {timed + prefers + lookup, flow.No},
		"a call after its twin":             {timed + strings.Replace(prefers, "; return", "", 1) + lookup, flow.Yes},
		"a client that ends it first":       {patient + fetch, flow.No},
		"a client that ends it later":       {holds + fetch, flow.Yes},
		"a client under timeout middleware": {serves + limits + fetch, flow.Yes},
		"unused above an unknown method":    {drops + get, flow.No},
		"unused above a query":              {drops + query, flow.Yes},
		"a web API under a request":         {serves + strings.Replace(get, "kv.DB{}.Get", "oauth2.Config{}.Exchange", 1), flow.Yes},
		"a Redis command that blocks":       {patient + strings.Replace(cached, "Get", "BLPop", 1), flow.Maybe},
	} {
		t.Run(name, func(t *testing.T) {
			trace, use, hold := traceOfCut(t, library+redis+oauth+"-- main --\n"+c.source)
			answers := []Answer{trace.Reaches(use, hold), trace.Owed(use, hold), trace.Suffers(use, hold), trace.Overlooked(use, hold)}
			if got := slices.MinFunc(answers, func(a, b Answer) int { return cmp.Compare(a.truth, b.truth) }); got.truth != c.want {
				t.Errorf("got %v (%s), want %v", got.truth, got.why, c.want)
			}
		})
	}
}

func TestOwedByAnotherPackage(t *testing.T) {
	const (
		dns     = "-- dns --\nfunc Cut() ([]string, error) { return net.DefaultResolver.LookupHost(context.Background(), `a`) }\n"
		serves  = "func Serve(http.ResponseWriter, *http.Request) { dns.Cut() }\n"
		command = "-- cli --\ntype command interface{ Run(context.Context) }\nvar c command = list{}\ntype list struct{}\n" +
			"func (list) Run(ctx context.Context) { dns.Cut() }\nfunc Main() { c.Run(context.Background()) }\n"
	)
	for name, c := range map[string]struct {
		source string
		want   flow.Truth
	}{
		"a handler":                    {"-- web --\n" + serves, flow.Yes},
		"an example's handler":         {"-- examples/web --\n" + serves, flow.No},
		"a method that users can name": {strings.ReplaceAll(command, "list", "List"), flow.Yes},
		"one that gets their context":  {strings.Replace(command, "Main() { c.Run(context.Background())", "Main(ctx context.Context) { c.Run(ctx)", 1), flow.Yes},
		"a method that they cannot":    {command, flow.No},
	} {
		p := linktest.Load(t, dns+c.source)
		trace := &Trace{Program: p, Site: linktest.Func(t, p, "dns.Cut").Steps[0]}
		use := p.SlowUse(trace.Site)
		if got := trace.Owed(use, p.Holder(use.At)); got.truth != c.want {
			t.Errorf("%s: got %v (%s), want %v", name, got.truth, got.why, c.want)
		}
	}
}
