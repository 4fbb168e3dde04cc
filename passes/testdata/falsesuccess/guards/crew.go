package guards

import "context"

// The count of living workers goes up and down, so it is no finite input.
func SupervisesCrew(ctx context.Context, exits <-chan error, hires <-chan struct{}) error {
	alive := 1
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-hires:
			alive++
		case err := <-exits:
			if alive--; alive == 0 {
				return err
			}
		}
	}
}
