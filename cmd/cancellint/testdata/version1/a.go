package m

import (
	"context"
	"time"
)

type Store[K any] struct{}

func (*Store[K]) Twice(parent context.Context, slow bool, work func(context.Context) error) error {
	if slow {
		ctx, _ := context.WithTimeout(parent, time.Hour)
		return work(ctx)
	}
	ctx, _ := context.WithTimeout(parent, time.Hour)
	return work(ctx)
}

var Consume = func(ctx context.Context, jobs <-chan func()) {
	for {
		select {
		case <-ctx.Done():
			break
		case job := <-jobs:
			job()
		}
	}
}

func Early(parent context.Context, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(parent, time.Hour)
	if err := work(ctx); err != nil {
		return err
	}
	cancel()
	return nil
}

func Wrapped(parent context.Context, work func(context.Context) error) error {
	ctx, _ := context.WithTimeout(
		parent,
		time.Hour,
	)
	return work(ctx) //cancellint:ignore latewait nothing waits here
}

//line grammar.y:1
func Generated(parent context.Context, work func(context.Context) error) error {
	ctx, _ := context.WithTimeout(parent, time.Hour)
	return work(ctx)
}
