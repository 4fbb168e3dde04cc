package falsesuccess

// The expiry returns an error variable that is known to be nil.

import "context"

func Quote(ctx context.Context, ask func() (<-chan int, error)) (cents int, err error) {
	answer, err := ask()
	if err != nil {
		return 0, err
	}
	select {
	case cents = <-answer:
	case <-ctx.Done():
		return 0, err // want `nil by now.*falsesuccess`
	}
	return cents, nil
}

func QuoteFixed(ctx context.Context, ask func() (<-chan int, error)) (cents int, err error) {
	answer, err := ask()
	if err != nil {
		return 0, err
	}
	select {
	case cents = <-answer:
	case <-ctx.Done():
		return 0, context.Cause(ctx)
	}
	return cents, nil
}
