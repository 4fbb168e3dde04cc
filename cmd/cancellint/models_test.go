package main

import (
	"strings"
	"testing"
)

// corp is a library whose code shows nothing of what it promises.
const corp = `package corp

import "context"

type Billing interface{ Charge(order string) error }

type ledger struct{ post func(string) error }

func (l *ledger) Post(entry string) error { return l.post(entry) }

type Books struct{ ledger }

func Lookup(name string) error { return Resolve(name) }

type Pool interface {
	Run(task func()) bool
	Go(task func())
}

type Bus struct{ Add func(string, any) }

func (b *Bus) Subscribe(topic string, handle func(context.Context, string) error) { b.Add(topic, handle) }

func (b *Bus) Watch(handle func(string)) { b.Add("", handle) }

func (b *Bus) Serve(service any) { b.Add("", service) }

var (
	Resolve func(string) error
	Quit    func(string)
	Copy    func(context.Context) context.Context
)

func Abort(why string) { Quit(why) }

func Detach(ctx context.Context) context.Context { return Copy(ctx) }

func Pair(ctx context.Context) (context.Context, error) { return Copy(ctx), nil }

func Flush() {}

func Send(options any) error { return Resolve("") }
`

// usingCorp returns a project with some code from line 9 of a.go on. The library is a dependency.
func usingCorp(t *testing.T, code string) *project {
	return newProject(t, files{
		"go.mod":        goMod + "require example.com/corp v1.0.0\nreplace example.com/corp => ./_corp\n",
		"_corp/go.mod":  moduleNamed("corp"),
		"_corp/corp.go": corp,
		"a.go": `package m

import ("context"; "database/sql"; "sync"; "time"; "example.com/corp")

var db *sql.DB

var _ = []any{context.TODO, sync.OnceFunc, time.Now, corp.Flush}

` + code + "\n",
	})
}

const pay = `func Pay(ctx context.Context, billing corp.Billing) error {
	return billing.Charge("order")
}`

const slowCharge = "models:\n  slow: [example.com/corp.Billing.Charge]\n"

// Each run meets the cache as the one before left it.
func TestEachKindOfModel(t *testing.T) {
	for name, test := range map[string]struct {
		model, code   string
		without, with []string
	}{
		"slow": {model: "slow: example.com/corp.Billing.Charge", code: pay, with: []string{"a.go:10 uninterruptible"}},
		"slow, below a helper": {model: "slow: example.com/corp.Lookup", with: []string{"a.go:13 uninterruptible"}, code: `func Find(ctx context.Context) error {
	return find()
}

func find() error { return corp.Lookup("name") }`},
		"starts-task": {model: "starts-task: example.com/corp.Pool.Go", with: []string{"a.go:18 earlycancel"}, code: `func Sure(pool corp.Pool, job func()) {
	var running sync.WaitGroup
	running.Add(1)
	pool.Go(func() { defer running.Done(); job() }) // it has no way to refuse
	running.Wait()
}

func Later(ctx context.Context, pool corp.Pool) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	pool.Go(func() { db.ExecContext(ctx, "insert") })
}`},
		"never-returns": {model: "never-returns: example.com/corp.Abort", without: []string{"a.go:14 ignoreddone"}, code: `func Loop(ctx context.Context, jobs chan func()) {
	for {
		select {
		case job := <-jobs:
			job()
		case <-ctx.Done():
			corp.Abort("stopped")
		}
	}
}`},
		"registers-handler": {
			model: "registers-handler: (*example.com/corp.Bus).Watch\n  slow: example.com/corp.Lookup", with: []string{"a.go:10 nodeadline"},
			code: `func watch(bus *corp.Bus) {
	bus.Watch(func(name string) { _ = corp.Lookup(name) })
}`,
		},
		"detaches": {model: "detaches: example.com/corp.Detach", without: []string{"a.go:11 earlycancel"}, code: `func Later(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	go db.ExecContext(corp.Detach(ctx), "insert")
}`},
	} {
		t.Run(name, func(t *testing.T) {
			p := usingCorp(t, test.code)
			p.lint().reports(test.without...)
			p.settings("models:\n  " + test.model + "\n").lint().reports(test.with...)
			p.lint("-models=").reports(test.without...)
		})
	}
}

func TestAModelledPoolMayRefuse(t *testing.T) {
	p := usingCorp(t, `func Both(pool corp.Pool, job func()) {
	var running sync.WaitGroup
	running.Add(1)
	pool.Run(func() { defer running.Done(); job() })
	running.Add(1)
	if !pool.Run(func() { defer running.Done(); job() }) {
		running.Done()
	}
	running.Wait()
}`)
	p.lint("-models", "starts-task=example.com/corp.Pool.Run").reports("a.go:12 neverstarted").prints("the task never starts")
}

func TestASlowModelNeedsNoLimitOutsideAHandler(t *testing.T) {
	p := usingCorp(t, "func watch(bus *corp.Bus) { bus.Watch(func(name string) { _ = corp.Lookup(name) }) }")
	p.lint("-models", "slow=example.com/corp.Lookup").reports()
}

func TestASlowCallThatIsHandedTheContext(t *testing.T) {
	p := usingCorp(t, `func Use(ctx context.Context) error {
	ctx, _ = context.WithTimeout(ctx, time.Second)
	return corp.Send(ctx)
}`)
	p.settings("models: {slow: example.com/corp.Send}").lint().reports("a.go:10 uncancelled")
}

func TestModelsWinOverTheModulesOwnCode(t *testing.T) {
	p := newProject(t, files{
		"corp/corp.go": corp,
		"find/find.go": "package find\n\nimport \"example.com/m/corp\"\n\nfunc Name() error { return corp.Lookup(\"name\") }\n",
		"a.go":         "package m\n\nimport (\"context\"; \"example.com/m/find\")\n\nfunc Find(ctx context.Context) error { return find.Name() }\n",
	})
	p.lint().reports()
	p.lint("-models", "slow=example.com/m/corp.Lookup").reports("find/find.go:5 uninterruptible")
}

func TestModelsReachDeadlines(t *testing.T) {
	p := usingCorp(t, `type orders struct{ billing corp.Billing }

func (o *orders) Refund(ctx context.Context) error { return o.billing.Charge("refund") }

func listen(bus *corp.Bus, billing corp.Billing) {
	bus.Subscribe("orders.created", func(_ context.Context, id string) error { return billing.Charge(id) })
	bus.Serve(&orders{billing})
	bus.Subscribe("orders.idle", func(context.Context, string) error { return nil })
}`)
	p.settings(slowCharge + "  registers-handler: [example.com/corp.Bus.Subscribe, example.com/corp.Bus.Serve]\n")
	p.lint("deadlines").exits(0).prints("orders.created", "orders.Refund")
	p.lint("deadlines", "-format", "html", "-entry", "orders").exits(0).prints("orders.idle")
	p.lint("deadlines", "-entry", "orders.created").exits(0).prints("Billing.Charge", "no limit")
}

func TestModelsReachGoVet(t *testing.T) {
	p := usingCorp(t, pay).settings(slowCharge)
	models := strings.TrimSpace(p.lint("models").exits(0).stdout)
	p.vet(".").vetReports()
	p.vet("-models="+models, ".").vetReports("a.go:10 uninterruptible")
	p.vet("-models", models, ".").vetReports("a.go:10 uninterruptible")
	p.vet("-models="+models+"d", ".").says("the nearest is Billing.Charge", "cancellint explain models").vetReports("a.go:3 models")
	p.vet("-models=slwo=a.B", ".").exits(1).says("the nearest is slow")
	p.lint("explain", "models").exits(0).prints("registers-handler")
}

func TestTheOrderOfModelsIsNotInTheCacheKey(t *testing.T) {
	p := usingCorp(t, pay)
	p.settings(slowCharge + "  never-returns: example.com/corp.Abort\n").lint().exits(1)
	p.settings(asOnWindows("Models:\n  Never-Returns: [' example.com/corp.Abort']\n  slow:\n  - example.com/corp.(Billing).Charge\n"))
	if r, analysed := p.analyses(""); analysed {
		r.errorf("want the second run to analyse nothing")
	}
}

func TestModelsThatMatchNothing(t *testing.T) {
	p := usingCorp(t, pay)
	p.write(files{"b/b.go": "package b\n"})
	p.settings(`models:
  slow:
    - example.com/corp.Billing.Chrage
    - example.com/corp.Books.Post
    - example.com/corp.Resolve
    - example.com/crop.Lookup
    - example.com/corp.ledger.Post
`)
	r := p.lint().exits(0).says(
		".cancellint.yml: line 3: models: example.com/corp.Billing.Chrage matches nothing", "the nearest is Billing.Charge",
		"line 4: models: example.com/corp.Books.Post matches nothing: name the method where it is declared, as example.com/corp.ledger.Post",
		"line 5: models: example.com/corp.Resolve matches nothing",
		"line 6: models: example.com/crop.Lookup matches nothing")
	if strings.Contains(r.stderr, "line 7") {
		r.errorf("want no word of a function that exists, though nothing calls it")
	}
	p.lint("./b").reports() // the models may be for the other packages
}

func TestModelsThatDoNotFit(t *testing.T) {
	p := usingCorp(t, `func Use(ctx context.Context, bus *corp.Bus) error {
	corp.Flush()
	corp.Abort("")
	ctx, err := corp.Pair(corp.Detach(ctx))
	<-ctx.Done()
	return err
}`)
	p.settings(`models:
  slow: example.com/corp.Detach
  starts-task: example.com/corp.Flush
  registers-handler: example.com/corp.Abort
  detaches: example.com/corp.Pair
`)
	for _, args := range [][]string{nil, {"deadlines"}} {
		r := p.lint(args...).exits(2).says(
			"line 2: models: example.com/corp.Detach cannot be under slow: it takes a context",
			"line 3: models: example.com/corp.Flush cannot be under starts-task",
			"line 4: models: example.com/corp.Abort cannot be under registers-handler",
			"line 5: models: example.com/corp.Pair cannot be under detaches")
		if strings.Contains(r.stderr, "crash") {
			r.errorf("want no crash")
		}
	}
}

func TestBadModels(t *testing.T) {
	p := newProject(t, nil)
	for text, want := range map[string]string{
		"models:\n  slow: a.B\n  never_returns: a.C": `line 3: models: unknown kind of model "never_returns" (the nearest is never-returns)`,
		"model:\n  slow: a.B":                        `line 1: unknown key "model" (the nearest is models)`,
		"models:\nslow: a.B":                         "line 2: slow is a kind of model; indent it under models",
		"models:\n  - slow: a.B":                     "line 2: models: want kinds with their functions",
		"models:\n  slow:\n    - Charge":             `line 3: models: "Charge" is not the full name of one function`,
		"models:\n  slow: a.B, a.C":                  "not the full name of one function",
		"models:\n  slow: example.com/rpc.*":         "not the full name of one function",
		"models:\n  slow: a.B\n  detaches: a.B":      "line 3: models: a.B is already under slow",
		"models:\n  slow: net/http.Get":              "has its own model of net/http.Get",
	} {
		p.settings(text).lint().exits(2).says(".cancellint.yml: ", want)
	}
	p.settings("").lint("-models", "a.B").exits(2).says("want KIND=FUNCTION")
}
