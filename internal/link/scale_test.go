package link_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/linktest"
	"github.com/cancellint/cancellint/internal/link/outline"
	"github.com/cancellint/cancellint/tools/inprocess"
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

// BenchmarkLink reads and links outlines, and asks all that the rules do. Ten times the functions should take ten times as long.
func BenchmarkLink(b *testing.B) {
	for _, shape := range shapes {
		for _, size := range []int{1000, 10000} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, size), func(b *testing.B) {
				var source strings.Builder
				source.WriteString("-- main --\nvar db *sql.DB; func main() { f0(context.Background()) }\n" + shape.once + "\n")
				for i := range size {
					fmt.Fprintf(&source, shape.each+"\n", i, min(i+1, size-1), i-i%10)
				}
				benchmarkLink(b, recordOf(b, linktest.Outlines(b, source.String())[0].Package))
			})
		}
	}
}

// BenchmarkRealLink does the same for Go's own source: the standard library and the go command.
func BenchmarkRealLink(b *testing.B) {
	program, err := inprocess.Load(".", false, "std", "cmd/go/...")
	if err != nil {
		b.Fatal(err)
	}
	var records []byte
	lines := 0
	for _, pkg := range program.Packages {
		unit, err := program.Check(pkg, nil)
		if err != nil {
			b.Fatal(err)
		}
		for _, file := range unit.Files {
			lines += unit.Fset.File(file.Pos()).LineCount()
		}
		records = append(records, recordOf(b, outline.Of(unit.Fset, unit.Types, unit.Info, unit.Files))...)
	}
	benchmarkLink(b, records)
	b.ReportMetric(float64(lines), "lines")
	b.ReportMetric(float64(len(records))/(1<<20), "records-MB")
}

// recordOf returns an outline as the vet tool prints it.
func recordOf(b *testing.B, pkg *outline.Package) []byte {
	encoded, err := pkg.Encode()
	if err != nil {
		b.Fatal(err)
	}
	var printed bytes.Buffer
	if err := record.Write(&printed, record.Unit{Outline: encoded}); err != nil {
		b.Fatal(err)
	}
	return printed.Bytes()
}

func benchmarkLink(b *testing.B, records []byte) {
	meter.Loop(b, func() {
		var units []link.Unit
		err := record.Read(bytes.NewReader(records), func(unit record.Unit) {
			pkg, err := outline.Decode(unit.Outline)
			if err != nil {
				b.Fatal(err)
			}
			units = append(units, link.Unit{Package: pkg})
		})
		if err != nil {
			b.Fatal(err)
		}
		askEverything(link.Link(units, true))
	})
}

func askEverything(p *link.Program) {
	for _, pkg := range p.Units {
		for _, n := range pkg.All() {
			if n.Op == outline.Call {
				p.Holder(n)
				p.SlowUse(n)
				p.IsKept(n)
				p.Contexts(n.First(outline.Context))
			}
		}
	}
}
