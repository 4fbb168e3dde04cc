package lib

// A membership table whose update needs a live context.

import (
	"context"
	"database/sql"
	"log"
	"time"
)

type Members struct{ DB *sql.DB }

// Leave removes id from the table.

func (m Members) Leave(ctx context.Context, id string) {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	if _, err := m.DB.ExecContext(ctx, "DELETE FROM members WHERE id = ?", id); err != nil {
		log.Print(err)
	}
}
