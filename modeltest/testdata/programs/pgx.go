package programs

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func BatchReturned(ctx context.Context, pool *pgxpool.Pool, batch *pgx.Batch) pgx.BatchResults {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel() // want `earlycancel`
	return pool.SendBatch(ctx, batch)
}

func SignOff(ctx context.Context, conn *pgx.Conn) error {
	<-ctx.Done()
	_, err := conn.Exec(ctx, "DELETE FROM members") // want `already ended.*expiredctx`
	return err
}

func CountMembers(ctx context.Context, pool *pgxpool.Pool) (n int, err error) {
	rows, err := pool.Query(ctx, "SELECT 1 FROM members")
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	for rows.Next() { // want `nothing checks Err.*falsesuccess`
		n++
	}
	return n, nil
}

func RollsBack(ctx context.Context, tx pgx.Tx) error {
	if _, err := tx.Exec(ctx, "DELETE FROM members"); err != nil {
		_ = tx.Rollback(ctx)
		return err
	}
	return tx.Commit(ctx)
}
