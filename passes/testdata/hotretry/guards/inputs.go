package guards

// Each pass tries something else, or has a way out.

import (
	"context"
	"database/sql"
	"time"
)

func NextFunctionEachPass(attempts <-chan func() error) {
	for {
		if try := <-attempts; try() == nil {
			return
		}
	}
}

func ContextCannotEnd(db *sql.DB) {
	for db.PingContext(context.Background()) != nil {
		time.Sleep(time.Second)
	}
}
