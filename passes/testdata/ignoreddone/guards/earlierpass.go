package guards

// The deferred releases are those of the passes that got a slot.

import "context"

func HoldsEachUntilReturn(ctx context.Context, slots chan struct{}, parts []string, copyPart func(string)) error {
	for _, part := range parts {
		select {
		case slots <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
		defer func() { <-slots }()
		copyPart(part)
	}
	return nil
}
