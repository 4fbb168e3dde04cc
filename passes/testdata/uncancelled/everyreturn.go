package uncancelled

// Each return that loses a context is a finding of its own, and so is each context that it loses.

import (
	"context"
	"time"
)

func Provision(ctx context.Context, reserve, format, mount func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	if err := reserve(ctx); err != nil {
		return err //cancellint:ignore uncancelled accepting this line hides no other
	}
	if err := format(ctx); err != nil {
		return err // want `ctx is not cancelled on this path.*uncancelled`
	}
	if err := mount(ctx); err != nil {
		return err // want `ctx is not cancelled on this path.*uncancelled`
	}
	cancel()
	return nil
}

func Mirror(ctx context.Context, link func(from, to context.Context) error) error {
	reading, stopReading := context.WithCancel(ctx)
	writing, stopWriting := context.WithCancel(ctx)
	if err := link(reading, writing); err != nil {
		return err // want `reading is not cancelled.*uncancelled` `writing is not cancelled.*uncancelled`
	}
	stopReading()
	stopWriting()
	return nil
}
