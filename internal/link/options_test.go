package link_test

import (
	"slices"
	"testing"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/linktest"
)

func TestSlowUseThroughOptions(t *testing.T) {
	const common = `-- main --
type option func(context.Context) error
var db *sql.DB
var chosen = []option{ping}
func ping(ctx context.Context) error { return db.PingContext(ctx) }
func load(ctx context.Context, options ...option) { for _, o := range options { o(ctx) } }
func wrap(ctx context.Context, options ...option) { load(ctx, options...) }
func add(ctx context.Context, options ...option) { load(ctx, append(options, ping)...) }
func quick(context.Context) error { return nil }
func plain(ctx context.Context, options ...option) { for _, o := range options { o(ctx) } }
func bare(ctx context.Context) { plain(ctx) }
func far(ctx context.Context) { ping(ctx) }
func both(ctx context.Context, options ...option) { for _, o := range options { o(ctx) }; far(ctx) }
func hooked(ctx context.Context, hook option, _ ...option) { hook(ctx) }
func other(ctx context.Context) { wrap(ctx, ping); both(ctx, ping) }
`
	for call, want := range map[string]bool{
		"load(context.Background())":                    false,
		"wrap(context.Background())":                    false,
		"load(context.Background(), ping)":              true,
		"wrap(context.Background(), ping)":              true,
		"wrap(context.Background(), chosen...)":         true,
		"hooked(context.Background(), ping)":            true,
		"hooked(context.Background(), chosen[0])":       true,
		"plain(context.Background(), quick)":            false,
		"plain(context.Background())":                   false,
		"plain(context.Background(), any(db).(option))": true,
		"add(context.Background())":                     true,
		"both(context.Background())":                    true,
	} {
		p := linktest.Load(t, common+"func cut() { "+call+" }\n")
		steps := linktest.Func(t, p, "main.cut").Steps
		root := steps[slices.IndexFunc(steps, func(n *link.Node) bool { return n.IsCall(models.Background) })]
		if got := p.SlowUse(root) != nil; got != want {
			t.Errorf("%s: slow is %t, want %t", call, got, want)
		}
	}
}
