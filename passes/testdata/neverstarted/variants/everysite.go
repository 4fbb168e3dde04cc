package variants

// Each way to lose a claim is a finding of its own.

import (
	"context"
	"errors"
	"sync"
	"time"
)

func TwoReturnsBeforeTheLaunch(wg *sync.WaitGroup, check, prepare func() error, job func()) error {
	wg.Add(1)
	if err := check(); err != nil {
		if errors.Is(err, errors.ErrUnsupported) {
			return nil // want `never starts.*neverstarted`
		}
		return err // want `never starts.*neverstarted`
	}
	if err := prepare(); err != nil {
		return err // want `never starts.*neverstarted`
	}
	go func() { defer wg.Done(); job() }()
	return nil
}

func OneOfTwoReturnsCleansUp(wg *sync.WaitGroup, check func() error, job func()) error {
	wg.Add(1)
	if err := check(); err != nil {
		if errors.Is(err, errors.ErrUnsupported) {
			wg.Done()
			return nil
		}
		return err // want `never starts.*neverstarted`
	}
	go func() { defer wg.Done(); job() }()
	return nil
}

func OneConditionIsOneSite(wg *sync.WaitGroup, names []string, hidden func(string) bool, job func(string)) {
	for _, name := range names {
		wg.Add(1)
		if name == "" || hidden(name) { // want `never starts.*neverstarted`
			continue
		}
		go func() { defer wg.Done(); job(name) }()
	}
}

func OneReturnIsOneSite(wg *sync.WaitGroup, name string, hidden func(string) bool, job func(string)) {
	wg.Add(1)
	if name == "" || hidden(name) {
		return // want `never starts.*neverstarted`
	}
	go func() { defer wg.Done(); job(name) }()
}

// To try again is not to give up.
func TriesSeveralTimes(wg *sync.WaitGroup, again, ready func() bool, job func()) bool {
	wg.Add(1)
	for again() {
		if !ready() {
			continue
		}
		go func() { defer wg.Done(); job() }()
		return true
	}
	return false // want `never starts.*neverstarted`
}

func SkippedAndLeftEarly(wg *sync.WaitGroup, check, load, save func() error) error {
	wg.Add(1)
	if err := check(); err != nil {
		return err // want `never starts.*neverstarted`
	}
	go func() {
		if load() != nil {
			return // want `before its cleanup.*neverstarted`
		}
		if save() != nil {
			return // want `before its cleanup.*neverstarted`
		}
		wg.Done()
	}()
	return nil
}

func StoppedInTwoPlaces(wg *sync.WaitGroup, cached, moot func() bool, job func()) {
	wg.Add(1)
	timer := time.AfterFunc(time.Second, func() { defer wg.Done(); job() })
	if cached() {
		timer.Stop() // want `stopping the callback.*neverstarted`
		return
	}
	if moot() {
		timer.Stop() // want `stopping the callback.*neverstarted`
	}
}

func FailsTwiceWithoutAnswer(open, read func() error) int {
	answer := make(chan int, 1)
	go func() {
		if open() != nil {
			return // want `without answering.*neverstarted`
		}
		if read() != nil {
			return // want `without answering.*neverstarted`
		}
		answer <- 1
	}()
	return <-answer
}

type parcel struct {
	ctx context.Context
	due time.Time
}

type Courier struct {
	parcels chan parcel
	unsent  sync.WaitGroup
}

func (c *Courier) Post(ctx context.Context, due time.Time) {
	c.unsent.Add(1)
	c.parcels <- parcel{ctx, due}
}

func (c *Courier) Deliver(send func()) {
	for p := range c.parcels {
		if p.ctx.Err() != nil { // want `skips this item.*neverstarted`
			continue
		}
		if time.Now().After(p.due) { // want `skips this item.*neverstarted`
			continue
		}
		send()
		c.unsent.Done()
	}
}
