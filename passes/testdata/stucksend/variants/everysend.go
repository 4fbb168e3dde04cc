package variants

// Each operation that can stay blocked is reported, so that accepting one hides no other.

import (
	"context"
	"errors"
	"time"
)

func SendsOnEitherOutcome(ctx context.Context, prepare, commit func() error) error {
	done := make(chan error)
	go func() {
		if err := prepare(); err != nil {
			done <- err // want `receiver has left.*stucksend`
			return
		}
		done <- commit() // want `receiver has left.*stucksend`
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func OnlyTheFirstSendHasRoom(ctx context.Context, step func() error) (failures error) {
	done := make(chan error, 1)
	go func() {
		done <- step()
		done <- step() // want `receiver has left.*stucksend`
		done <- step() // want `receiver has left.*stucksend`
	}()
	for range 3 {
		select {
		case err := <-done:
			failures = errors.Join(failures, err)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return failures
}

func LeavesTwoReceivers(ctx context.Context, left, right func(int)) error {
	seeds := make(chan int)
	go func() { left(<-seeds) }()  // want `sender has left.*stucksend`
	go func() { right(<-seeds) }() // want `sender has left.*stucksend`
	select {
	case seeds <- 1:
		close(seeds)
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

type lookup struct {
	urgent bool
	found  chan string
}

type Directory struct{ lookups chan lookup }

func (d *Directory) Serve(cached func() (string, bool), search func() string) {
	for l := range d.lookups {
		if !l.urgent {
			l.found <- search() // only a caller that stays asks for this
		} else if name, ok := cached(); ok {
			l.found <- name // want `receiver has left.*stucksend`
		} else {
			l.found <- "" // want `receiver has left.*stucksend`
		}
	}
}

func (d *Directory) Find(l lookup) string {
	l.found = make(chan string)
	d.lookups <- l
	if !l.urgent {
		return <-l.found
	}
	select {
	case name := <-l.found:
		return name
	case <-time.After(time.Second):
		return ""
	}
}
