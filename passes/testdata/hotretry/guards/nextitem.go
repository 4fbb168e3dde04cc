package guards

import (
	"context"
	"database/sql"
)

// The call that is repeated takes the next item, or waits for it.

func SkipsUnreadableRows(ctx context.Context, db *sql.DB) (name string, err error) {
	rows, err := db.QueryContext(ctx, "select name from users")
	if err != nil {
		return "", err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(&name); err != nil {
			continue
		}
		break
	}
	return name, rows.Err()
}

type Mailbox interface {
	Receive(context.Context) (string, error)
}

func ReceivesUntilGoodbye(ctx context.Context, box Mailbox) {
	for ctx.Err() == nil {
		message, err := box.Receive(ctx)
		if err != nil {
			continue
		}
		if message == "bye" {
			return
		}
	}
}
