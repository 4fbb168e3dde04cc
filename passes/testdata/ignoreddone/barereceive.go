package ignoreddone

// A loop with no way out waits for Done, which stays ready once it has come.

import "context"

func CloseOnEnd(ctx context.Context, closeIdle func()) {
	go func() {
		for {
			<-ctx.Done() // want `spins.*ignoreddone`
			closeIdle()
		}
	}()
}

func CloseOnEndFixed(ctx context.Context, closeIdle func()) {
	go func() {
		<-ctx.Done()
		closeIdle()
	}()
}
