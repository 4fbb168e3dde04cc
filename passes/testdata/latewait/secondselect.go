package latewait

// A second select after the expiry has no timer, and nothing was told to stop.

import "context"

func Verdict(ctx context.Context, passed <-chan int, failed <-chan error) (int, error) {
	select {
	case n := <-passed:
		return n, nil
	case <-ctx.Done():
	}
	select { // want `nothing has told.*latewait`
	case n := <-passed:
		return n, nil
	case err := <-failed:
		return 0, err
	}
}

func VerdictFixed(ctx context.Context, passed <-chan int, failed <-chan error) (int, error) {
	select {
	case n := <-passed:
		return n, nil
	case <-ctx.Done():
	}
	select {
	case n := <-passed:
		return n, nil
	case err := <-failed:
		return 0, err
	default:
		return 0, ctx.Err()
	}
}
