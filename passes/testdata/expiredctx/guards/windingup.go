package guards

// What follows the end of the context only collects the outcome, or is meant to be skipped.

import (
	"context"
	"database/sql"
	"os/exec"
	"time"
)

func WaitsForTheKilledCommand(parent context.Context) error {
	ctx, cancel := context.WithCancel(parent)
	cmd := exec.CommandContext(ctx, "sync")
	err := cmd.Start()
	cancel()
	if err != nil {
		return err
	}
	return cmd.Wait()
}

type Stream interface {
	CloseAndRecv() (int, error)
}

func StreamAlreadyOpen(ctx context.Context, open func(context.Context) Stream) (int, error) {
	stream := open(ctx)
	<-ctx.Done()
	return stream.CloseAndRecv()
}

func offer(ctx context.Context, out chan<- string, text string) {
	select {
	case out <- text:
	case <-ctx.Done():
	}
}

func BestEffortInACallee(ctx context.Context, out chan<- string) {
	<-ctx.Done()
	offer(ctx, out, "bye")
}

func flush(ctx context.Context, flushed <-chan struct{}) error {
	select {
	case <-flushed:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func LastWaitIsSkipped(ctx context.Context, flushed <-chan struct{}) {
	defer flush(ctx, flushed)
	<-ctx.Done()
}

func CheckedAgainFirst(ctx context.Context, ticks <-chan time.Time, db *sql.DB) error {
	select {
	case <-ticks:
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return db.PingContext(ctx)
}
