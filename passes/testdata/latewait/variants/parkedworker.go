package variants

// A worker that parks in an empty select never answers.

import "context"

func JoinsParkedWorker(ctx context.Context, replay func() bool) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		if replay() {
			select {}
		}
	}()
	select {
	case <-done:
	case <-ctx.Done():
		<-done // want `cannot notice.*latewait`
	}
}
