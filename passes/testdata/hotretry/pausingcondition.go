package hotretry

// The pause may lie in the loop's condition, some calls down.

import (
	"context"
	"database/sql"
	"time"
)

type Pacer struct{ turns int }

func (p *Pacer) Turn(ctx context.Context) bool {
	if p.turns != 0 {
		Doze(ctx, time.Duration(p.turns)*time.Second)
	}
	p.turns++
	return ctx.Err() == nil
}

func Doze(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

func StillWanted(ctx context.Context) bool { return ctx.Err() == nil }

func PurgePaced(ctx context.Context, db *sql.DB) error {
	for p := new(Pacer); p.Turn(ctx); {
		if _, err := db.ExecContext(ctx, "DELETE FROM drafts"); err == nil {
			return nil
		}
	}
	return ctx.Err()
}

func PurgeUnpaced(ctx context.Context, db *sql.DB) error {
	for StillWanted(ctx) {
		if _, err := db.ExecContext(ctx, "DELETE FROM drafts"); err == nil { // want `tried again at once.*hotretry`
			return nil
		}
	}
	return ctx.Err()
}
