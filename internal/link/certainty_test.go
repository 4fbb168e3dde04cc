package link_test

import (
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/link/linktest"
	"github.com/cancellint/cancellint/internal/link/outline"
)

func TestIsAnotherCallers(t *testing.T) {
	const spool = `-- spool --
type job struct { ctx context.Context; run func(context.Context) }
var jobs = make(chan job)
func Add(ctx context.Context, run func(context.Context)) { jobs <- job{ctx, run} }
func Work() { for j := range jobs { j.run(j.ctx) } }
func Flush(ctx context.Context) { Add(GIVEN, func(context.Context) { below() }) }
func below() { http.Get("u") }
`
	for given, want := range map[string]bool{"context.Background()": true, "ctx": false} {
		p := linktest.Load(t, strings.Replace(spool, "GIVEN", given, 1))
		if got := p.IsAnotherCallers(p.Holder(linktest.Func(t, p, "spool.below").Steps[0])); got != want {
			t.Errorf("handed over with %s: got %v, want %v", given, got, want)
		}
	}
}

func TestKeptListener(t *testing.T) {
	const daemon = `-- daemon --
type D struct{ l net.Listener }
func (d *D) Open(at string) (err error) { d.l, err = net.Listen("NETWORK", at); return err }
func (d *D) Serve(h http.Handler) error { return http.Serve(d.l, h) }
`
	for network, want := range map[string]bool{"unix": true, "tcp": false} {
		p := linktest.Load(t, strings.Replace(daemon, "NETWORK", network, 1))
		if got := linktest.Func(t, p, "daemon.D.Serve").Steps[0].Has(outline.Local); got != want {
			t.Errorf("on %s: local is %v, want %v", network, got, want)
		}
	}
}
