package strict

import (
	"context"
	"log"
	"net/http"
	"sync"
	"time"
)

// What is left undone is left at the end of a service.

type Spooler struct {
	slots   chan struct{}
	stopped chan struct{}
}

func (s *Spooler) Stop() { close(s.stopped) }

func (s *Spooler) KeepsSlotOnceStopped(print func()) {
	s.slots <- struct{}{}
	select {
	case <-s.stopped:
		return // want `never freed.*neverstarted`
	default:
	}
	go func() { defer func() { <-s.slots }(); print() }()
}

type Teller struct{ asks chan chan int }

func NewTeller() *Teller { return &Teller{asks: make(chan chan int, 8)} }

func (t *Teller) Run(ctx context.Context) {
	for {
		select {
		case reply := <-t.asks:
			reply <- 1
		case <-ctx.Done():
			return
		}
	}
}

func (t *Teller) AsksWorkerThatEndsWithService() int {
	reply := make(chan int, 1)
	t.asks <- reply
	return <-reply // want `left in the queue.*neverstarted`
}

type Broker struct {
	once    sync.Once
	closing chan struct{}
	err     error
}

func (b *Broker) ShutsDownOnce(ctx context.Context, drain func(context.Context) (int, error), left *int) error {
	b.once.Do(func() {
		close(b.closing)
		*left, b.err = drain(ctx) // want `only once.*sharedcancel`
	})
	return b.err
}

func SchedulerLeavesJobs(ctx context.Context, job func() error) {
	tick := time.NewTicker(time.Minute)
	defer tick.Stop()
	finished := make(chan error)
	for {
		select {
		case <-tick.C:
			go func() { finished <- job() }() // want `blocks for ever.*stucksend`
		case err := <-finished:
			log.Print(err)
		case <-ctx.Done():
			return
		}
	}
}

type Site struct{ failed chan error }

func StartSite(server *http.Server) *Site {
	s := &Site{failed: make(chan error)}
	go func() {
		if err := server.ListenAndServe(); err != http.ErrServerClosed {
			s.failed <- err // want `blocks for ever.*stucksend`
		}
	}()
	return s
}

func (s *Site) Wait(ctx context.Context) error {
	select {
	case err := <-s.failed:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func RunsOnSchedule(ctx context.Context, every time.Duration, sweep func()) {
	tick := time.NewTicker(every)
	defer tick.Stop()
	for ctx.Err() == nil {
		sweep()
		<-tick.C // want `pauses this loop.*uninterruptible`
	}
}
