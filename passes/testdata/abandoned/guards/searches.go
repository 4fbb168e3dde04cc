package guards

import "context"

// The search ends when its input does.
func SearchCanFail(ctx context.Context, fits func(int) (bool, error)) error {
	done := make(chan error, 1)
	go func() {
		for n := 0; ; n++ {
			if ok, err := fits(n); ok || err != nil {
				done <- err
				return
			}
		}
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
