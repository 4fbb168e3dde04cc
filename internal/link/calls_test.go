package link_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/linktest"
)

// targets returns where the last call in a function goes, with "?" if that may be outside the program.
func targets(t *testing.T, p *link.Program, name string) string {
	steps := linktest.Func(t, p, name).Steps
	call := steps[len(steps)-1]
	var names []string
	for _, f := range call.Callees() {
		names = append(names, linktest.Name(f))
	}
	if call.Unresolved {
		names = append(names, "?")
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func TestCallsGoToWhatIsWiredIn(t *testing.T) {
	p := linktest.Load(t, `
-- store --
type Getter interface{ Get() }
type SQL struct{}
func (*SQL) Get() {}
type Memory struct{}
func (Memory) Get() {}
type Mock struct{}
func (Mock) Get() {}
var _ Getter = Mock{}
type Logged struct{ Getter }
type Cached struct{ Memory }
type Adapter func()
func (a Adapter) Get() { a() }
func Open() (*SQL, error) { return nil, nil }
-- service --
type Service struct {
	main, spare, logged, cached, adapted store.Getter
	hook func()
	byName map[string]func()
}
type Option func(*Service)
func WithHook(hook func()) Option { return func(s *Service) { s.hook = hook } }
func New(main, spare store.Getter, options ...Option) *Service {
	s := &Service{main: main, spare: spare, logged: store.Logged{main}, cached: store.Cached{}, adapted: store.Adapter(first)}
	s.byName = map[string]func(){"first": first}
	s.byName["get"] = main.Get
	for _, option := range options { option(s) }
	return s
}
func first() {}
func (s *Service) Main() { s.main.Get() }
func (s *Service) Spare() { s.spare.Get() }
func (s *Service) Logged() { s.logged.Get() }
func (s *Service) Cached() { s.cached.Get() }
func (s *Service) Adapted() { s.adapted.Get() }
func (s *Service) Hook() { s.hook() }
func (s *Service) Named(name string) { s.byName[name]() }
func Generic[G store.Getter](g G) { g.Get() }
func Injected(container map[string]any) { container["store"].(store.Getter).Get() }
func Reads(r io.Reader) { r.Read(nil) }
-- main --
func main() {
	db, _ := store.Open()
	service.New(db, store.Memory{}, service.WithHook(func() {}))
	service.Generic(db)
}`)
	for caller, want := range map[string]string{
		"service.Service.Main":    "store.SQL.Get",
		"service.Service.Spare":   "store.Memory.Get",
		"service.Service.Logged":  "store.SQL.Get",
		"service.Service.Cached":  "store.Memory.Get",
		"service.Service.Adapted": "store.Adapter.Get",
		"store.Adapter.Get":       "service.first",
		"service.Service.Hook":    "main.main:3",
		"service.Service.Named":   "service.first store.SQL.Get",
		"service.Generic":         "store.SQL.Get",
		"service.Injected":        "store.Adapter.Get store.Memory.Get store.SQL.Get",
		"service.Reads":           "?",
	} {
		if got := targets(t, p, caller); got != want {
			t.Errorf("%s calls %q, want %q", caller, got, want)
		}
	}
}

func TestAWideValueKeepsEveryFunction(t *testing.T) {
	const width = 100
	for name, shape := range map[string][2]string{
		"interface": {
			"type job interface{ run() }\nvar jobs []job\nfunc main() { jobs[0].run() }\n",
			"type job%d struct{}\nfunc (job%[1]d) run() {}\nfunc init() { jobs = append(jobs, job%[1]d{}) }\n",
		},
		"table": {
			"var jobs []func()\nfunc add(job func()) { jobs = append(jobs, job) }\nfunc main() { jobs[0]() }\n",
			"func job%d() {}\nfunc init() { add(job%[1]d) }\n",
		},
	} {
		source := "-- main --\n" + shape[0]
		for i := range width {
			source += fmt.Sprintf(shape[1], i)
		}
		if called := strings.Fields(targets(t, linktest.Load(t, source), "main.main")); len(called) != width {
			t.Errorf("%s: the call goes to %d functions, want %d: %v", name, len(called), width, called)
		}
	}
}
