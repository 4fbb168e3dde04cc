package guards

import (
	"context"
	"database/sql"
	"net/http"
	"time"
)

// A function that only reads a request is no handler, and there may be no context behind it.
func RequestIsOnlyRead(db *sql.DB, r *http.Request) error {
	_, err := db.Exec("INSERT INTO visits VALUES (?)", r.Host)
	return err
}

// The plain sleep is for a context that cannot end.
func SleepsOnlyWithoutDone(ctx context.Context, ready func() bool) {
	for !ready() {
		if ctx.Done() == nil {
			time.Sleep(time.Minute)
			continue
		}
		select {
		case <-time.After(time.Minute):
		case <-ctx.Done():
			return
		}
	}
}
