package variants

// Each use of the caller's context is a site of its own, so accepting or repairing one does not hide the others.

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/singleflight"
)

type Directory struct {
	Find, Read func(context.Context, string) (string, error)

	flights singleflight.Group
	once    sync.Once
	root    string
}

func (d *Directory) SharesTwoSteps(ctx context.Context, name string) (any, error) {
	entry, err, _ := d.flights.Do(name, func() (any, error) {
		id, err := d.Find(ctx, name) // want `everyone who joined.*sharedcancel`
		if err != nil {
			return nil, err
		}
		return d.Read(ctx, id) // want `everyone who joined.*sharedcancel`
	})
	return entry, err
}

func (d *Directory) TakesTwoStepsOnce(ctx context.Context) string {
	d.once.Do(func() {
		id, _ := d.Find(ctx, "/")   // want `only once.*sharedcancel`
		d.root, _ = d.Read(ctx, id) // want `only once.*sharedcancel`
	})
	return d.root
}

func (d *Directory) findAndCount(ctx context.Context, name string, cancellations *int) (string, error) {
	id, err := d.Find(ctx, name)
	if errors.Is(err, context.Canceled) {
		*cancellations++
	}
	return id, err
}

// That a callee knows a cancellation when it sees one does not help those who joined.
func (d *Directory) SharesCountedLookup(ctx context.Context, name string, cancellations *int) (any, error) {
	id, err, _ := d.flights.Do(name, func() (any, error) {
		return d.findAndCount(ctx, name, cancellations) // want `everyone who joined.*sharedcancel`
	})
	return id, err
}
