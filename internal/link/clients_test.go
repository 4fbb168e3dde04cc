package link_test

import (
	"fmt"
	"testing"

	"github.com/cancellint/cancellint/internal/link/linktest"
)

func TestAnInterceptorMayLimitRemoteCalls(t *testing.T) {
	const program = `
-- google.golang.org/grpc --
type CallOption interface{ before() }
type UnaryInvoker func(ctx context.Context) error
-- main --
type Stock interface {
	Count(ctx context.Context, item *int, opts ...grpc.CallOption) (*int, error)
}
func count(s Stock) { s.Count(context.Background(), nil) }
func intercept(ctx context.Context, invoke grpc.UnaryInvoker) error {
	%s
	return invoke(ctx)
}`
	for body, unlimited := range map[string]bool{
		"ctx, cancel := context.WithTimeout(ctx, time.Second); defer cancel()": false,
		"log.Print(ctx)": true,
	} {
		p := linktest.Load(t, fmt.Sprintf(program, body))
		steps := linktest.Func(t, p, "main.count").Steps
		if got := p.ClientLimit(steps[len(steps)-1]).None(); got != unlimited {
			t.Errorf("%s: has no limit: got %t, want %t", body, got, unlimited)
		}
	}
}

func TestTheDefaultMuxServesOnlyTheProfiler(t *testing.T) {
	const program = `
-- debug --
func Serve(addr string) { http.ListenAndServe(addr, nil) }
-- main --
import _ "net/http/pprof"
func main() {
	%s
	debug.Serve(":6060")
}`
	for route, want := range map[string]bool{
		``: true,
		`http.Handle("/", http.RedirectHandler("/debug/pprof/", 303))`: true,
		`http.Handle("/", http.NotFoundHandler())`:                     false,
		`http.DefaultServeMux.Handle("/", http.NotFoundHandler())`:     false,
	} {
		p := linktest.Load(t, fmt.Sprintf(program, route))
		if got := p.ServesOnlyProfiler(linktest.Func(t, p, "debug.Serve").Steps[0]); got != want {
			t.Errorf("%s: got %t, want %t", route, got, want)
		}
	}
}
