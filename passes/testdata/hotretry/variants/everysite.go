package variants

import (
	"context"
	"database/sql"
	"log"
	"time"
)

func EachHotAttemptIsAFinding(db *sql.DB) {
	for {
		if db.Ping() != nil { // want `tried again at once.*hotretry`
			continue
		}
		if _, err := db.Exec("LOCK TABLE jobs"); err == nil { // want `tried again at once.*hotretry`
			return
		}
	}
}

func EachHopelessAttemptIsAFinding(ctx context.Context, local bool, near, far func(context.Context) error) {
	for {
		if local && near(ctx) == nil { // want `tries again for ever.*hotretry`
			return
		}
		if !local && far(ctx) == nil { // want `tries again for ever.*hotretry`
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
}

type Tally struct{ Sent, Lost, Late int }

// Counts that nothing tests are no limit, and log lines no pause.
func CountsAndLogs(deliver func() error, t *Tally) {
	for {
		t.Sent++
		log.Print("delivering")
		err := deliver() // want `tried again at once.*hotretry`
		if err == nil {
			return
		}
		t.Lost++
		t.Late++
		log.Print(err)
		log.Print(t.Sent)
		log.Print(t.Lost)
		log.Print(t.Late)
	}
}
