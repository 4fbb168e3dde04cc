package link_test

import (
	"testing"

	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/linktest"
)

func TestTheModulesOwnInterfaceIsNoLibraryWhenItsPackageIsLeftOut(t *testing.T) {
	units := linktest.Outlines(t, `
-- other.org/kv --
type Store interface{ Get(context.Context) error }
-- plugin --
type Step interface{ Run(context.Context) error }
-- server --
func Own(ctx context.Context, s plugin.Step) error { return s.Run(ctx) }
func Foreign(ctx context.Context, s kv.Store) error { return s.Get(ctx) }`)
	p := link.Link(units[1:], false)
	for name, want := range map[string]link.Peer{"server.Own": link.Opaque, "server.Foreign": link.Unmodelled} {
		if got := p.PeerOf(linktest.Func(t, p, name).Steps[0]); got != want {
			t.Errorf("%s waits for peer %d, want %d", name, got, want)
		}
	}
}
