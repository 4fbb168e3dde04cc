// Package thumbnails is wrong on purpose, to give cancellint something to find.
package thumbnails

import "context"

// A Pool renders a limited number of thumbnails at a time.
type Pool struct {
	slots chan struct{}
}

// NewPool returns a pool that renders at most size at a time.
func NewPool(size int) *Pool {
	return &Pool{slots: make(chan struct{}, size)}
}

// Render runs render when there is room, and waits for it until ctx ends.
func (p *Pool) Render(ctx context.Context, render func(context.Context) error) error {
	select {
	case p.slots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-p.slots }()

	done := make(chan error, 1)
	go func() { done <- render(ctx) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
