package deadlines_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/link/deadlines"
	"github.com/cancellint/cancellint/internal/link/linktest"
)

func entriesOf(t testing.TB, archive string) []*deadlines.Entry {
	t.Helper()
	return deadlines.Of(linktest.Load(t, archive))
}

func words(t deadlines.Time) string {
	return [...]string{t.Known.String(), "unknown", "no limit"}[t.Certainty]
}

// summary gives an entry point's time, with what else is worth saying.
func summary(e *deadlines.Entry) string {
	text := words(e.Worst)
	if e.Limit != nil {
		text += strings.TrimRight(" of "+words(e.Limit.Length)+" "+e.Limit.Setting, " ")
	}
	if slices.ContainsFunc(e.Calls, func(call deadlines.Call) bool { return call.Lost.Line != 0 }) {
		text += ", lost"
	}
	if e.Unresolved != nil {
		text += fmt.Sprintf(", %d unresolved", len(e.Unresolved))
	}
	return text
}

const library = `
-- example.org/lib --
func Fetch() error { return nil }
func FetchUnder(context.Context) error { return nil }
func Format() string { return "" }
func Retry(func() error) error { return nil }
-- gorm.io/gorm --
type DB struct{}
func (db *DB) WithContext(context.Context) *DB { return db }
func (db *DB) Where(string) *DB { return db }
func (db *DB) Find(any) *DB { return db }
-- golang.org/x/sync/errgroup --
type Group struct{}
func WithContext(context.Context) (*Group, context.Context) { return nil, nil }
func (*Group) Go(func() error) {}
func (*Group) SetLimit(int) {}
func (*Group) Wait() error { return nil }
`

const helpers = `
var db *sql.DB
func ping(ctx context.Context, d time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, d)
	defer cancel()
	return db.PingContext(ctx)
}
`

func TestHandlers(t *testing.T) {
	const limited = "ctx, cancel := context.WithTimeout(ctx, 5*time.Second); defer cancel();"
	for name, c := range map[string]struct{ want, body, rest string }{
		"nothing slow":     {"0s", `lib.Format()`, ""},
		"no context":       {"no limit of 5s, lost", limited + `db.Ping()`, ""},
		"detached":         {"1s", `ping(context.WithoutCancel(ctx), time.Second)`, ""},
		"deadline":         {"2s of 2s", `ctx, cancel := context.WithDeadline(ctx, time.Now().Add(2*time.Second)); defer cancel(); db.PingContext(ctx)`, ""},
		"limit in helper":  {"2s of 2s", `ctx, cancel := short(ctx); defer cancel(); db.PingContext(ctx); db.PingContext(ctx)`, `func short(ctx context.Context) (context.Context, func()) { return context.WithTimeout(ctx, 2*time.Second) }`},
		"optional limit":   {"unknown", `if r.Method == "" { ctx, _ = context.WithTimeout(ctx, time.Second) }; db.PingContext(ctx)`, ""},
		"either limit":     {"2s", `if r.Method == "" { ctx, _ = context.WithTimeout(ctx, time.Second) } else { ctx, _ = context.WithTimeout(ctx, 2*time.Second) }; db.PingContext(ctx)`, ""},
		"unknown length":   {"unknown", `ping(ctx, time.Duration(r.ContentLength))`, ""},
		"capped length":    {"3s", `ping(ctx, min(time.Duration(r.ContentLength), 3*time.Second))`, ""},
		"stored context":   {"unknown", `kept = ctx; db.PingContext(kept)`, "var kept context.Context"},
		"flag":             {"3s of 3s -wait", `ctx, _ = context.WithTimeout(ctx, *wait); db.PingContext(ctx)`, `var wait = flag.Duration("wait", 3*time.Second, "")`},
		"environment":      {"4s of 4s $WAIT", `ctx, _ = context.WithTimeout(ctx, env("WAIT", 4*time.Second)); db.PingContext(ctx)`, `func env(key string, usual time.Duration) time.Duration { if d, err := time.ParseDuration(os.Getenv(key)); err == nil { return d }; return usual }`},
		"default as text":  {"4s of 4s $WAIT", `d, _ := time.ParseDuration(env("WAIT", "4s")); ctx, _ = context.WithTimeout(ctx, d); db.PingContext(ctx)`, `func env(key, usual string) string { return usual }`},
		"no default":       {"unknown of unknown $WAIT", `d, _ := time.ParseDuration(os.Getenv("WAIT")); ctx, _ = context.WithTimeout(ctx, d); db.PingContext(ctx)`, ""},
		"library":          {"unknown of 5s, 1 unresolved", limited + `lib.Fetch()`, ""},
		"library, context": {"5s of 5s, 1 unresolved", limited + `lib.FetchUnder(ctx)`, ""},
		"library's retry":  {"unknown, 1 unresolved", `lib.Retry(func() error { return ping(ctx, time.Second) })`, ""},
		"chain":            {"5s of 5s", limited + `orm.WithContext(ctx).Where("").Find(nil)`, "var orm *gorm.DB"},
		"group and Get":    {"no limit, lost", `errgroup.WithContext(ctx); http.Get("")`, ""},
		"bare chain":       {"no limit of 5s, lost", limited + `orm.Where("").Find(nil)`, "var orm *gorm.DB"},
		"bound handle":     {"unknown of 5s", limited + `orm = orm.WithContext(ctx); orm.Find(nil)`, "var orm *gorm.DB"},
		"lost function":    {"unknown, 1 unresolved", `hook()`, "var hook func() error"},
		"no limit wins":    {"no limit, 1 unresolved", `lib.Fetch(); db.PingContext(ctx)`, ""},
		"interface":        {"2s", `jobs[0].run(ctx)`, `type job interface{ run(context.Context) }; type a struct{}; type b struct{}; type unused struct{}; var jobs = []job{a{}, b{}}; func (a) run(ctx context.Context) { ping(ctx, time.Second) }; func (b) run(ctx context.Context) { ping(ctx, 2*time.Second) }; func (unused) run(context.Context) { db.Ping() }`},
		"two clients":      {"3s, lost", `newAPI(time.Second).get(); newAPI(2*time.Second).get()`, `type api struct{ c *http.Client; d time.Duration }; func newAPI(d time.Duration) *api { return &api{c: &http.Client{Timeout: d}} }; func (a *api) get() { a.c.Get("") }`},
		"zero timeout":     {"no limit, lost", `(&http.Client{Timeout: 0}).Get("")`, ""},
		"changed policy":   {"9s", `p := policy{wait: time.Second}; p.wait = 9*time.Second; ping(ctx, p.wait)`, "type policy struct{ wait time.Duration }"},
		"each item":        {"unknown", `for range r.Header { ping(ctx, time.Second) }`, ""},
		"each, limited":    {"5s of 5s", limited + `for range r.Header { ping(ctx, time.Second) }`, ""},
		"deaf loop":        {"unknown of 5s", limited + `for ping(ctx, time.Second) != nil { time.Sleep(time.Second) }`, ""},
		"loop that stops":  {"6s of 5s", limited + `for range r.Header { if err := ping(ctx, time.Second); err != nil { return }; time.Sleep(time.Second) }`, ""},
		"may not stop":     {"unknown of 5s", limited + `for range r.Header { if err := ping(ctx, time.Second); err != nil && r.Close { return }; time.Sleep(time.Second) }`, ""},
		"skips its check":  {"unknown of 5s", limited + `for range r.Header { if ping(ctx, time.Second) != nil { time.Sleep(time.Second); continue }; if ctx.Err() != nil { return } }`, ""},
		"shifted pause":    {"7s", `for i := range 3 { time.Sleep(time.Second << i) }`, ""},
		"polls for ever":   {"no limit", `for { time.Sleep(time.Second) }`, ""},
		"polls for a time": {"8s", `end, tick := time.After(8*time.Second), time.NewTicker(time.Second); for { select { case <-end: return; case <-tick.C: } }`, ""},
		"recursion":        {"unknown", `again(ctx)`, `func again(ctx context.Context) { if ping(ctx, time.Second) != nil { again(ctx) } }`},
		"quick lock":       {"1s", `mu.Lock(); mu.Unlock(); ping(ctx, time.Second)`, "var mu sync.Mutex"},
		"long lock":        {"unknown", `mu.Lock(); mu.Unlock()`, `var mu sync.Mutex; func other() { mu.Lock(); defer mu.Unlock(); db.Ping() }`},
		"permit":           {"unknown of 5s", limited + `slots <- true; defer func() { <-slots }()`, "var slots chan bool"},
		"permit, limited":  {"5s of 5s", limited + `select { case slots <- true: case <-ctx.Done(): return }; defer func() { <-slots }()`, "var slots chan bool"},
		"group":            {"1s", `var g errgroup.Group; for range 4 { g.Go(func() error { return ping(ctx, time.Second) }) }; g.Wait()`, ""},
		"group, limited":   {"4s", `var g errgroup.Group; g.SetLimit(1); for range 4 { g.Go(func() error { return ping(ctx, time.Second) }) }; g.Wait()`, ""},
		"connection":       {"3s, lost", `c, _ := net.DialTimeout("tcp", "peer:1", time.Second); c.SetDeadline(time.Now().Add(2*time.Second)); c.Read(nil); io.ReadAll(c)`, ""},
		"bare connection":  {"no limit, lost", `c, _ := net.DialTimeout("tcp", "peer:1", time.Second); io.ReadAll(c)`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			entries := entriesOf(t, library+"-- main --"+helpers+c.rest+`
				func main() { http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { ctx := r.Context(); _ = ctx; `+c.body+` }) }`)
			i := slices.IndexFunc(entries, func(e *deadlines.Entry) bool { return e.Kind == deadlines.Route })
			if got := summary(entries[i]); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

// BenchmarkEntries has routes that share layers of functions, each of which calls two of the next. Ten times the routes should take ten times as long.
func BenchmarkEntries(b *testing.B) {
	for _, routes := range []int{100, 1000} {
		b.Run(fmt.Sprint(routes), func(b *testing.B) {
			const depth = 30
			var source, main strings.Builder
			for i := range depth {
				fmt.Fprintf(&source, "func f%d(ctx context.Context) { f%d(ctx); ping(ctx, time.Second); f%[2]d(context.Background()) }\n", i, i+1)
			}
			for i := range routes {
				fmt.Fprintf(&main, "http.Handle(\"/%d\", http.TimeoutHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { f0(r.Context()) }), time.Minute, \"\"))\n", i)
			}
			program := linktest.Load(b, fmt.Sprintf("-- main --%s%sfunc f%d(context.Context) {}\nfunc main() {\n%s}", helpers, &source, depth, &main))
			for b.Loop() {
				deadlines.Of(program)
			}
		})
	}
}
