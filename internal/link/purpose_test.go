package link_test

import (
	"testing"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/linktest"
)

const harnessed = `
-- github.com/stretchr/testify/require --
type TestingT interface{ FailNow() }
func NoError(t TestingT, err error) {}
-- mail --
func Send() { http.Get("") }
func MustSend(t require.TestingT) { Send() }
-- e2e/frames --
func Encode() {}
-- internal/seed --
func Rows() {}
-- internal/unwired --
func Later() {}
-- rig --
func Check(t require.TestingT) {}
func Fill() { seed.Rows() }
-- mocks --
func Notify(w http.ResponseWriter, r *http.Request) { mail.Send() }
-- hooks/integration --
func Call() {}
-- integration/cluster --
func Start() {}
-- cmd/chat-demo/main --
func main() {}
-- main --
func main() { mail.Send(); frames.Encode() }`

func TestPurposes(t *testing.T) {
	p := linktest.Load(t, harnessed)
	for name, want := range map[string]models.Purpose{
		"main.main":                 models.Production,
		"mail.Send":                 models.Production,
		"mail.MustSend":             models.Testing,
		"e2e/frames.Encode":         models.Production,
		"internal/seed.Rows":        models.Testing,
		"internal/unwired.Later":    models.Production,
		"rig.Fill":                  models.Testing,
		"mocks.Notify":              models.Testing,
		"hooks/integration.Call":    models.Production,
		"integration/cluster.Start": models.Testing,
		"cmd/chat-demo/main.main":   models.Example,
	} {
		if got := linktest.Func(t, p, name).Purpose(); got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestPartOfAProgramShowsNoHarnessByItsImports(t *testing.T) {
	p := link.Link(linktest.Outlines(t, harnessed), false)
	if got := linktest.Func(t, p, "rig.Fill").Purpose(); got != models.Production {
		t.Errorf("got %v, want production", got)
	}
}

func TestADemoThatIsTheWholeModuleIsItsProduct(t *testing.T) {
	p := linktest.Load(t, "-- demo/main --\nfunc main() {}")
	if got := linktest.Func(t, p, "demo/main.main").Purpose(); got != models.Production {
		t.Errorf("got %v, want production", got)
	}
}

func TestAMockIsNoCaller(t *testing.T) {
	p := linktest.Load(t, harnessed)
	send := linktest.Func(t, p, "mail.Send")
	if p.IsHeld(send.Steps[0]) || send.Reach().Frequency != link.Once {
		t.Errorf("the mock's request reaches the call, which runs %v", send.Reach())
	}
}

func TestAHarnessShowsWhichOfALibrarysTypesFillItsInterfaces(t *testing.T) {
	p := linktest.Load(t, `
-- lib --
type Source interface{ Load() }
type Remote struct{}
func (Remote) Load() {}
func Open(s Source) { s.Load() }
-- e2e --
type canned struct{}
func (canned) Load() {}
func Run() { lib.Open(lib.Remote{}); lib.Open(canned{}) }`)
	for name, isCalled := range map[string]bool{"lib.Remote.Load": true, "e2e.canned.Load": false} {
		if got := len(linktest.Func(t, p, name).In) > 0; got != isCalled {
			t.Errorf("%s is called: got %t, want %t", name, got, isCalled)
		}
	}
}
