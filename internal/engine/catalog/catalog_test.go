package catalog

import (
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func TestEndingsComeFromCode(t *testing.T) {
	p := newProgram(t)
	p.add("example.com/die.v1", `package die; import "os"; func Now() { os.Exit(1) }`, nil)
	p.add("github.com/rs/zerolog", `package zerolog
type Logger struct{}
type Event struct{}
func (*Logger) Fatal() *Event { return nil }
func (*Logger) Info() *Event { return nil }
func (e *Event) Int(int) *Event { return e }
func (*Event) Msg(string) {}`, nil)
	c := p.add("p", `package p
import ("log"; "os"; "sync"; "example.com/die.v1"; "github.com/rs/zerolog")
type logger interface{ Fatal(...any); FatalCount(int) }
var (exit = os.Exit; swapped = os.Exit; mu sync.Mutex; z zerolog.Logger)
func Swap(f func(int)) { swapped = f }

func neverBranches(x bool) { if x { panic(x) } else { log.Fatal() } }
func neverSwitch(x int) { switch x { case 1: os.Exit(1); default: panic(x) } }
func neverEarly() error { os.Exit(1); return nil }
func neverByLaterHelper() { neverImported() }
func neverImported() { die.Now() }
func neverByVariable() { exit(1) }
func neverDespiteDefer() { mu.Lock(); defer mu.Unlock(); panic(1) }
func neverDespiteLiteral() { f := func() { return }; f(); os.Exit(1) }
func neverChain() { z.Fatal().Int(1).Msg("") }
func neverEntry(x bool) { e := z.Fatal(); if x { e = e.Int(1) }; e.Msg("") }
func neverWrappedEntry() { entry().Msg("") }
func entry() *zerolog.Event { return z.Fatal().Int(1) }

func mayByInterface(l logger) { l.Fatal() }
func mayByHelper(l logger, x bool) { if x { os.Exit(1) }; mayByInterface(l) }
func mayByValue(fatalf func(string)) { fatalf("") }

func returnsSometimes(x bool) { if x { return }; os.Exit(1) }
func returnsWithoutDefault(x int) { switch x { case 1: os.Exit(1) } }
func returnsByRecover() { defer func() { recover() }(); panic(1) }
func returnsByNamedRecover() { defer rescue(); panic(1) }
func rescue() { recover() }
func returnsFromGo() { go os.Exit(1) }
func returnsIfSwapped() { swapped(1) }
func returnsFromMeter(l logger) { l.FatalCount(1) }
func returnsFromPrinter() { Fatal() }
func Fatal() { log.Print() }
func returnsUnsent() { z.Fatal().Int(1) }
func returnsByLevel(x bool) { e := z.Info(); if x { e = z.Fatal() }; e.Msg("") }
func returnsGivenEntry(e *zerolog.Event, x bool) { if x { e = z.Fatal() }; e.Msg("") }`, nil)

	for _, f := range c.funcs {
		var want sketch.Traits
		switch name := models.Member(f.Name); {
		case strings.HasPrefix(name, "never"):
			want = sketch.NoReturn
		case strings.HasPrefix(name, "may"):
			want = sketch.MayExit
		}
		if got := f.Traits & (sketch.NoReturn | sketch.MayExit); got != want {
			t.Errorf("%s has the endings %#b, want %#b", f.Name, got, want)
		}
	}
	if call := c.Sketch(c.Lookup("p.mayByInterface")).Instrs[0]; call.Flags&sketch.MayNotReturn == 0 {
		t.Errorf("the call of %s is not marked", call.Name)
	}
}

func TestTestCodeTakesEvidence(t *testing.T) {
	c := newProgram(t).add("p", `package p
import ("net/http/httptest"; "testing")
type fixture struct{ t testing.TB }
type suite struct{ *fixture }
type reporter interface{ Helper(); Errorf(string, ...any) }
type logger struct{}
func (logger) Helper() {}
func (logger) Errorf(string, ...any) {}

func ServesSecond(name string, t *testing.T) { servesDeep(); shared(); Exported() }
func ServesReporter(reporter) {}
func (fixture) ServesKept() {}
func (*suite) ServesEmbedded() {}
func ServesLiteral() any { return func(t *testing.T) { t.Log() } }
func servesDeep() { servesDeeper() }
func servesDeeper() { servesDeeper() }

func Asks() bool { shared(); return testing.Testing() }
func Records() any { return httptest.NewRecorder() }
func Logs(logger) {}
func shared() {}
func Exported() {}
var quiet = testing.Testing()`, nil)
	for _, f := range c.funcs {
		if want := strings.Contains(strings.ToLower(f.Name), ".serves"); f.ServesTests != want {
			t.Errorf("%s serves tests: got %t, want %t", f.Name, f.ServesTests, want)
		}
	}
}

const holders = `package p
type doer interface{ do() }
type one struct{}
type two struct{}
func (one) do() {}
func (two) do() {}
type T struct{ field doer }
var (
	plain     doer = one{}
	converted      = doer(&one{})
	late      doer
	twice     doer = one{}
	lent      doer = one{}
	Exported  doer = one{}
	method         = one.do
	paired, _      = pair()
)
func pair() (doer, int) { return two{}, 0 }
func F(t *T) any {
	t.field, late, twice, paired = one{}, two{}, two{}, one{}
	return &lent
}`

func TestFillingIsTheOnlyImplementation(t *testing.T) {
	c := newProgram(t).add("p", holders, nil)
	lowerAll(c)
	for name, want := range map[string]string{
		"p.T.field": "p.one", "p.plain": "p.one", "p.converted": "p.one", "p.late": "p.two",
		"p.twice": "", "p.lent": "", "p.Exported": "", "p.method": "", "p.paired": "",
	} {
		if got := c.Filling(name); got != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}

func TestIgnoredFilesMayUseAndAssign(t *testing.T) {
	for _, test := range []struct {
		file, text, name string
		all, filled      bool
	}{
		{"x.go", "package p; func G(t T) { t.field.do() }", "p.T.field", false, true},
		{"x.go", "package p; func G(t T) { t.field = two{} }", "p.T.field", false, false},
		{"x.go", "package p; var _ = T{field: two{}}", "p.T.field", false, false},
		{"x.go", "package p; func init() { plain = two{} }", "p.plain", false, false},
		{"x.go", "package p; func G() { plain.do() }", "p.plain", false, true},
		{"x.go", "package p; func G() { pair() }", "p.pair", false, false},
		{"x.go", "package p; func G( { field", "p.T.field", false, false},
		{"x.go", "", "p.T.field", false, false},

		{"x.go", "package p; func G(field int) { println(field) } // t.field", "p.T.field", true, true},
		{"x.go", "package p; var plain doer; type T struct{ plain int }", "p.plain", true, true},
		{"x.go", "package p; func pair() {}", "p.pair", true, false},
		{"x.go", "package main; func G(t T) { t.field = nil }", "p.T.field", true, true},
		{"x_test.go", "package p; func G(t T) { t.field = two{} }", "p.T.field", true, true},
		{"x.s", "field", "p.T.field", true, true},
	} {
		c := newProgram(t).add("p", holders, map[string]string{test.file: test.text})
		lowerAll(c)
		_, all := c.Users(test.name)
		if filled := c.Filling(test.name) != ""; all != test.all || filled != test.filled {
			t.Errorf("%s beside %q: all users are known: %t, its filling is: %t", test.name, test.text, all, filled)
		}
	}
}
