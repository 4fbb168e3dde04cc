package strict

// Nothing cancels these contexts, or they end only with the service.

import (
	"context"
	"errors"
)

func OffsetsOnBackground(commits <-chan int, replies <-chan *int) int {
	n, _ := awaitOffset(context.Background(), replies)
	return n + firstOffset(context.Background(), commits)
}

func firstOffset(ctx context.Context, commits <-chan int) int {
	first := make(chan int, 1)
	go func() {
		select {
		case offset := <-commits:
			first <- offset
		case <-ctx.Done():
		}
	}()
	return <-first // want `without answering.*latewait`
}

func awaitOffset(ctx context.Context, replies <-chan *int) (int, error) {
	var reply *int
	select {
	case reply = <-replies:
	case <-ctx.Done(): // want `leaves only on a deadline.*ignoreddone`
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return 0, ctx.Err()
		}
	}
	return *reply + 1, nil
}

type Indexer struct {
	ctx    context.Context
	loaded chan struct{}
	Search func(string) ([]string, error)
}

func (x *Indexer) AwaitLoad() bool {
	select {
	case <-x.loaded:
		return true
	case <-x.ctx.Done():
		return false
	}
}

func (x *Indexer) Query(text string) ([]string, error) {
	x.AwaitLoad() // want `not acted on.*ignoreddone`
	return x.Search(text)
}
