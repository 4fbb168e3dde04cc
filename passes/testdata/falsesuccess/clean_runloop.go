package falsesuccess

// Cancellation is the normal end of a run loop.

import "context"

func Dispatch(ctx context.Context, events <-chan string, handle func(string) error) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case e := <-events:
			if err := handle(e); err != nil {
				return err
			}
		}
	}
}
