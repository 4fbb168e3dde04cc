package strict

// The context is a service's own, so its end is a shutdown.

import (
	"context"
	"log"
	"sync"
	"time"
)

type Daemon struct {
	Life    context.Context
	Stop    context.CancelFunc
	events  chan string
	pending sync.Map
}

func (d *Daemon) LeavesItemsUndone(items []int, put func(int)) error {
	for _, item := range items {
		if d.Life.Err() != nil {
			return nil // want `with work left undone.*falsesuccess`
		}
		put(item)
	}
	return nil
}

func (d *Daemon) pause() error {
	select {
	case <-time.After(time.Second):
		return nil
	case <-d.Life.Done():
		return d.Life.Err()
	}
}

func (d *Daemon) GoesOnWithoutPause(send func() error) error {
	d.pause() // want `without having waited.*ignoreddone`
	return send()
}

func (d *Daemon) OnlyLogsShutdown(send func() error) error {
	select {
	case <-d.Life.Done(): // want `goes on into the work.*ignoreddone`
		log.Print("shutting down")
	default:
	}
	return send()
}

func (d *Daemon) publish(event string) error {
	select {
	case d.events <- event:
		return nil
	case <-d.Life.Done():
		return d.Life.Err()
	}
}

func (d *Daemon) PublishesAfterShutdown() error {
	<-d.Life.Done()
	return d.publish("stopped") // want `already ended.*expiredctx`
}

func (d *Daemon) KeepsEntryAtShutdown(id string, turn <-chan struct{}, work func()) {
	d.pending.Store(id, true)
	select {
	case <-turn:
	case <-d.Life.Done():
		return // want `the task never starts.*neverstarted`
	}
	go func() { defer d.pending.Delete(id); work() }()
}

func (d *Daemon) await(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-d.Life.Done():
		return false
	}
}

func (d *Daemon) JoinsAfterShutdown(work func()) {
	done := make(chan struct{})
	go func() { defer close(done); work() }()
	if !d.await(done) {
		<-done // want `nothing has told the work.*latewait`
	}
}
