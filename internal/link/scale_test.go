package link_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/linktest"
	"github.com/cancellint/cancellint/internal/link/outline"
	"github.com/cancellint/cancellint/tools/meter"
)

// Each shape is what stands once, and what is repeated with its number, the next one, and an earlier one.
// The cycles through that are short, since go/types takes quadratic time over long ones.
var shapes = []struct{ name, once, each string }{
	{
		"chain", "",
		`func f%[1]d(ctx context.Context) error { if db == nil { return f%[2]d(ctx) }; return db.PingContext(ctx) } // %[3]d`,
	},
	{
		"recursion", "",
		`func f%[1]d(ctx context.Context) error {
			ctx, cancel := context.WithTimeout(ctx, (%[1]d%%50+1)*time.Second); defer cancel()
			f%[2]d(ctx); f%[3]d(context.Background()); return db.PingContext(ctx)
		}`,
	},
	{
		"interface", "type job interface{ run(context.Context) error }; var jobs []job",
		`type j%[1]d struct{}; func (j%[1]d) run(ctx context.Context) error { return f%[2]d(ctx) }
		func f%[1]d(ctx context.Context) error { jobs = append(jobs, j%[3]d{}, j%[1]d{}); db.PingContext(ctx); return jobs[0].run(ctx) }`,
	},
	{
		"table", "var jobs []func(context.Context) error; func add(job func(context.Context) error) { jobs = append(jobs, job) }",
		`func f%[1]d(ctx context.Context) error { add(f%[2]d); add(f%[3]d); db.PingContext(ctx); return jobs[0](ctx) }`,
	},
}

// BenchmarkLink decodes and links outlines, and asks all that the rules do. Ten times the functions should take ten times as long.
func BenchmarkLink(b *testing.B) {
	for _, shape := range shapes {
		for _, size := range []int{1000, 10000} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, size), func(b *testing.B) {
				var source strings.Builder
				source.WriteString("-- main --\nvar db *sql.DB; func main() { f0(context.Background()) }\n" + shape.once + "\n")
				for i := range size {
					fmt.Fprintf(&source, shape.each+"\n", i, min(i+1, size-1), i-i%10)
				}
				unit := linktest.Outlines(b, source.String())[0]
				encoded, err := unit.Encode()
				meter.Loop(b, func() {
					if unit.Package, err = outline.Decode(encoded); err != nil {
						b.Fatal(err)
					}
					askEverything(link.Link([]link.Unit{unit}, true))
				})
			})
		}
	}
}

func askEverything(p *link.Program) {
	for _, n := range p.Units[0].All() {
		if n.Op == outline.Call {
			p.Holder(n)
			p.SlowUse(n)
			p.IsKept(n)
			p.Contexts(n.First(outline.Context))
		}
	}
}
