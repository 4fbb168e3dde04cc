package guards

import (
	"context"
	"errors"
	"time"
)

func Heartbeats(beats <-chan time.Time, seen func(time.Time)) error {
	for {
		select {
		case at := <-beats:
			seen(at)
		case <-time.After(time.Minute):
			return errors.New("silent")
		}
	}
}

func HasNoContext(ctx context.Context, call func(context.Context) error) error {
	if ctx == nil {
		own, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		return call(own)
	}
	return call(ctx)
}

func StageHasBoth(ctx context.Context, call func(caller, limit context.Context) error) error {
	limit, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return call(ctx, limit)
}

func OnlyPauses(ctx context.Context) error {
	pause, cancel := context.WithTimeout(context.Background(), time.Millisecond)
	defer cancel()
	<-pause.Done()
	return errors.New("refused")
}

func TakesLimitFromContext(ctx context.Context, call func(context.Context) error) error {
	deadline, _ := ctx.Deadline()
	own, cancel := context.WithTimeout(context.Background(), time.Until(deadline))
	defer cancel()
	return call(own)
}
