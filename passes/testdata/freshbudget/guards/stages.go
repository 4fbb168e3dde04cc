package guards

// The helper's own timeout breaks no deadline that its caller has set.

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

func logAccess(db *sql.DB) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_, err := db.ExecContext(ctx, "INSERT INTO audit DEFAULT VALUES")
	return err
}

func HelperUnderNoDeadline(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if err := logAccess(db); err != nil {
		return err
	}
	return db.PingContext(ctx)
}

func logUser(ctx context.Context, db *sql.DB) error {
	own, cancel := context.WithTimeout(context.Background(), time.Second) //cancellint:ignore freshbudget the row must be written
	defer cancel()
	_, err := db.ExecContext(own, "INSERT INTO audit VALUES ($1)", ctx.Value("user"))
	return err
}

// A helper that takes a context answers for itself.
func HelperTakesTheContext(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if err := logUser(ctx, db); err != nil {
		return err
	}
	return db.PingContext(ctx)
}

type Assembler struct{ Add func(string) bool }

// Each part is put to use, so the timeout measures idleness.
func (a *Assembler) Collect(parts <-chan string) error {
	for {
		select {
		case part := <-parts:
			if complete := a.Add(part); complete {
				return nil
			}
		case <-time.After(time.Minute):
			return errors.New("stalled")
		}
	}
}

func HandlesUntilTheLast(parts <-chan string, handle func(string)) error {
	for {
		select {
		case part := <-parts:
			if part == "" {
				return nil
			}
			handle(part)
		case <-time.After(time.Minute):
			return errors.New("stalled")
		}
	}
}

func HandlerGivesACount(parts <-chan string, store func(string) int) error {
	for {
		select {
		case part := <-parts:
			if store(part) == 0 {
				return nil
			}
		case <-time.After(time.Minute):
			return errors.New("stalled")
		}
	}
}
