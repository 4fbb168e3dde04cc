package ignoreddone

// The return in the Done case leaves only a per-pass closure.

import "context"

func Relay(ctx context.Context, lines <-chan string, emit func(string)) {
	for {
		func() {
			select {
			case <-ctx.Done(): // want `spins.*ignoreddone`
				return
			case l := <-lines:
				emit(l)
			}
		}()
	}
}

func RelayFixed(ctx context.Context, lines <-chan string, emit func(string)) {
	for {
		more := func() bool {
			select {
			case <-ctx.Done():
				return false
			case l := <-lines:
				emit(l)
				return true
			}
		}()
		if !more {
			return
		}
	}
}
