package timeouterr

// The error is wrapped behind an interface, and tested in a helper.

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
)

type pinger interface{ ping(context.Context) error }

type wrappingPinger struct{ db *sql.DB }

func (p wrappingPinger) ping(ctx context.Context) error {
	if err := p.db.PingContext(ctx); err != nil {
		return fmt.Errorf("ping: %w", err)
	}
	return nil
}

type barePinger struct{}

func (barePinger) ping(ctx context.Context) error { return ctx.Err() }

func pingers(db *sql.DB) []pinger { return []pinger{wrappingPinger{db}, barePinger{}} }

func CountLate(ctx context.Context, db *sql.DB) (late int) {
	for _, p := range pingers(db) {
		if isLatePing(p.ping(ctx)) {
			late++
		}
	}
	return late
}

func isLatePing(err error) bool {
	return err == context.DeadlineExceeded // want `can arrive wrapped.*timeouterr`
}

func IsBareLate(ctx context.Context) bool {
	var p pinger = barePinger{}
	return p.ping(ctx) == context.DeadlineExceeded
}

func CountSlow(ctx context.Context, db *sql.DB) (slow int) {
	for _, p := range pingers(db) {
		if isSlowPing(p.ping(ctx)) {
			slow++
		}
	}
	return slow
}

func isSlowPing(err error) bool {
	if err == context.DeadlineExceeded {
		return true
	}
	timeout, ok := err.(interface{ Timeout() bool })
	return ok && timeout.Timeout()
}

func CountDropped(ctx context.Context, db *sql.DB) (dropped int) {
	for _, p := range pingers(db) {
		if isDroppedPing(p.ping(ctx)) {
			dropped++
		}
	}
	return dropped
}

func isDroppedPing(err error) bool {
	return err == context.Canceled || err != nil && strings.Contains(err.Error(), "context canceled")
}
