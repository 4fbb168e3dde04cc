package guards

import "context"

type Launch struct{ Queued bool }

func awaitFirstBeat(ctx context.Context, beats <-chan struct{}) {
	select {
	case <-beats:
	case <-ctx.Done():
	}
}

// The answer is the same however the helper's wait ends.
func LaunchesAndLingers(ctx context.Context, busy bool, start func() <-chan struct{}) (Launch, error) {
	if busy {
		return Launch{Queued: true}, nil
	}
	awaitFirstBeat(ctx, start())
	return Launch{}, nil
}
