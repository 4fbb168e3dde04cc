package fixes

// Several fixes in one function get names of their own.

import (
	"context"
	"database/sql"
	"time"
)

func TwoLoops(ctx context.Context, fast bool, hosts []string, greet func(string)) {
	if fast {
		for _, host := range hosts[:1] {
			select {
			case <-ctx.Done(): // want `ignoreddone`
				break
			default:
			}
			greet(host)
		}
	} else {
		for _, host := range hosts {
			select {
			case <-ctx.Done(): // want `ignoreddone`
				break
			default:
			}
			greet(host)
		}
	}
}

func ThreeCancels(parent context.Context, db *sql.DB) error {
	first, _ := context.WithTimeout(parent, time.Hour) // want `uncancelled`

	second, _ := context.WithCancelCause(parent) // want `uncancelled`
	if err := db.PingContext(first); err != nil {
		return err
	}
	second, _ = context.WithTimeout(parent, time.Hour) // want `uncancelled`
	return db.PingContext(second)
}
