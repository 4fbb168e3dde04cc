package falsesuccess

// The Done case returns a zero value with a nil error.

import "context"

func Receive(ctx context.Context, ch <-chan int) (int, error) {
	select {
	case v := <-ch:
		return v, nil
	case <-ctx.Done():
		return 0, nil // want `empty result.*falsesuccess`
	}
}

func ReceiveFixed(ctx context.Context, ch <-chan int) (int, error) {
	select {
	case v := <-ch:
		return v, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
