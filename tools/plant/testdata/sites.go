// Package sites has one site for each kind of plant.
package sites

import (
	"context"
	"sync"
	"time"
)

func Cancel(ctx context.Context, work func(context.Context)) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	work(ctx)
}

func Break(ctx context.Context, jobs chan func()) {
	for {
		select {
		case job := <-jobs:
			job()
		case <-ctx.Done():
			return
		}
	}
}

func Buffer(ctx context.Context, work func() error) error {
	result := make(chan error, 1)
	go func() { result <- work() }()
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func GiveBack(wg *sync.WaitGroup, queue chan func(), work func()) {
	wg.Add(1)
	select {
	case queue <- func() { defer wg.Done(); work() }:
	default:
		wg.Done()
	}
}

func Release(ctx context.Context, slots chan struct{}, work func()) {
	done := make(chan struct{})
	slots <- struct{}{}
	go func() {
		defer close(done)
		defer func() { <-slots }()
		work()
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
}

func Grace(ctx context.Context, done, failed chan struct{}) {
	select {
	case <-done:
	case <-ctx.Done():
		select {
		case <-failed:
		case <-time.After(time.Second):
		}
	}
}
