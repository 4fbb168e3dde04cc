package guards

// Every send finds room, or a receiver.

import (
	"context"
	"fmt"
	"sync/atomic"
)

func OneGoroutineAtATime(ctx context.Context, jobs []func() error) error {
	done := make(chan error, 1)
	for _, job := range jobs {
		go func() { done <- job() }()
		select {
		case <-done:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func OnlyTheFirstSends(ctx context.Context, left, right func() int) (int, error) {
	var sent atomic.Bool
	first := make(chan int, 1)
	race := func(job func() int) {
		if n := job(); sent.CompareAndSwap(false, true) {
			first <- n
		}
	}
	go race(left)
	go race(right)
	select {
	case n := <-first:
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

func ChannelForEachGoroutine(ctx context.Context, jobs []func() error) {
	for _, job := range jobs {
		go func() {
			done := make(chan error, 1)
			go func() { done <- job() }()
			select {
			case <-done:
			case <-ctx.Done():
			}
		}()
	}
}

func SendsAgainOnlyAfterAPanic(ctx context.Context, job func() error) error {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if r := recover(); r != nil {
				done <- fmt.Errorf("panic: %v", r)
			}
		}()
		done <- job()
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

type Monitor struct{ events chan string }

func NewMonitor(next func() string) *Monitor {
	m := &Monitor{make(chan string)}
	go func() {
		for {
			m.events <- next()
		}
	}()
	return m
}

// The next call takes what this one leaves.
func (m *Monitor) Next(ctx context.Context) (string, error) {
	select {
	case event := <-m.events:
		return event, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func RoomForEachJob(ctx context.Context, jobs []func() error) error {
	done := make(chan error, len(jobs))
	for _, job := range jobs {
		go func() { done <- job() }()
	}
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Without the first message the goroutine never gets as far as the receive.
func HandshakeWithAWayOut(ctx context.Context, use func(int)) error {
	ready, in := make(chan struct{}), make(chan int, 1)
	defer close(in)
	go func() {
		close(ready)
		use(<-in)
	}()
	select {
	case <-ready:
		in <- 1
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
