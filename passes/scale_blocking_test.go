package passes_test

import (
	"strings"
	"testing"
)

// Every repetition is a finding.
func BenchmarkBlockingSites(b *testing.B) {
	program := loadImports(b, "context", "database/sql", "os/exec", "time")
	for _, shape := range []struct{ name, before, site, after string }{
		{name: "calls", site: `if _, err := db.Exec(text); err != nil { return err }`},
		{name: "commands", site: `if err := exec.Command(text).Run(); err != nil { return err }`},
		{name: "polls", site: `for ctx.Err() == nil && !ready() { time.Sleep(time.Minute) }`},
		{name: "pauses", before: "for ctx.Err() == nil {", site: `if ready() { time.Sleep(time.Minute) }`, after: "}"},
		{name: "retries", site: `for db.Ping() != nil {}`},
		{name: "stages", site: `{
			stage, cancel := context.WithTimeout(context.Background(), time.Second)
			err := db.PingContext(stage)
			cancel()
			if err != nil { return err }
		}`},
	} {
		b.Run(shape.name, func(b *testing.B) {
			benchmarkSources(b, program, 200, func(n int) string {
				return blockingHeader + shape.before + "\n" + strings.Repeat(shape.site+"\n", n) + shape.after + "\nreturn nil }"
			})
		})
	}
}

const blockingHeader = `package scale

import (
	"context"
	"database/sql"
	"os/exec"
	"time"
)

var _, _ = exec.Command, time.Sleep

func Sites(ctx context.Context, db *sql.DB, text string, ready func() bool) error {
`
