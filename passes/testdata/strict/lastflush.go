package strict

import "context"

type Bundler struct {
	handle  func([]string)
	pending []string
}

func (b *Bundler) Flush() {
	go b.handle(b.pending)
}

// The last flush is for the normal end. After a cancellation its work is meant to give up.
func BundlesUntilDone(ctx context.Context, in <-chan string, ship func(context.Context, []string) error) error {
	b := &Bundler{handle: func(lines []string) {
		ship(ctx, lines) // want `already ended.*expiredctx`
	}}
	defer b.Flush()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case line, more := <-in:
			if !more {
				return nil
			}
			b.pending = append(b.pending, line)
		}
	}
}
