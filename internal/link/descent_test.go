package link_test

import (
	"testing"

	"github.com/cancellint/cancellint/internal/link/linktest"
)

func TestAHolderReachesOnlyWhatItsOwnPathPasses(t *testing.T) {
	p := linktest.Load(t, `
-- main --
type runner interface{ run(job func() error) error }
type direct struct{}
func locked(job func() error) error { return job() }
func (direct) run(job func() error) error { return locked(func() error { return job() }) }

type plugin interface{ refresh() }
type first struct{}
type second struct{}
type idle struct{}
func (first) refresh() { work() }
func (second) refresh() { work() }
func (idle) refresh() { work() }
func update(p plugin) { updateNow(p) }
func updateNow(p plugin) { p.refresh() }

func work() error { return nil }
func heldJob() error { return work() }
func otherHeldJob() error { return work() }
func freeJob() error { return work() }
func wrappedJob() error { return work() }
func logged(job func() error) func() error { return func() error { return job() } }

func serve(ctx context.Context, r runner, wrapped func() error) {
	r.run(heldJob)
	r.run(otherHeldJob)
	update(first{})
	update(second{})
	wrapped()
}
func main() {
	var r runner = direct{}
	r.run(freeJob)
	update(idle{})
	wrapped := logged(wrappedJob)
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	serve(ctx, r, wrapped)
}`)
	for name, want := range map[string]bool{
		"main.heldJob": true, "main.otherHeldJob": true, "main.wrappedJob": true, "main.freeJob": false,
		"main.first.refresh": true, "main.second.refresh": true, "main.idle.refresh": false,
	} {
		if got := p.IsHeld(linktest.Func(t, p, name).Steps[0]); got != want {
			t.Errorf("%s is held: %t, want %t", name, got, want)
		}
	}
}
