package guards

import "context"

// A loop that only cancellation ends has no success to be mistaken for.
func ServesUntilCancelled(ctx context.Context, outcomes <-chan error) error {
	var err error
	for {
		select {
		case err = <-outcomes:
			if err != nil {
				return err
			}
		case <-ctx.Done():
			return err
		}
	}
}
