package guards

// The Done case does not leave the loop itself, but something after it does.

import (
	"context"
	"errors"
	"log"
)

func FlagForALaterPass(ctx context.Context, in <-chan int, flush func() bool) {
	stopping := false
	for {
		if stopping && flush() {
			return
		}
		select {
		case <-in:
		case <-ctx.Done():
			stopping = true
		}
	}
}

func SwitchOnErr(ctx context.Context, in <-chan int) error {
	for {
		select {
		case <-in:
		case <-ctx.Done():
			switch ctx.Err() {
			case context.Canceled:
				return nil
			case context.DeadlineExceeded:
				return errors.New("too slow")
			}
		}
	}
}

func UntilEmpty(ctx context.Context, in chan int, use func(int)) {
	for {
		select {
		case v := <-in:
			use(v)
		case <-ctx.Done():
			if len(in) == 0 {
				return
			}
		}
	}
}

func DrainsWithANilChannel(ctx context.Context, in <-chan int, use func(int)) {
	done := ctx.Done()
	for {
		select {
		case v, ok := <-in:
			if !ok {
				return
			}
			use(v)
		case <-done:
			done = nil
		}
	}
}

func cancelled(ctx context.Context) bool { return ctx.Err() != nil }

func EitherReasonBreaks(ctx context.Context, full func() bool, jobs []func()) {
	for _, job := range jobs {
		if full() || cancelled(ctx) {
			break
		}
		job()
	}
}

func OnlyOneKindOfEndStops(ctx context.Context, job func() error) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil
	}
	return job()
}

type Loop struct{ ctx context.Context }

func (l *Loop) RenewsItsContext(in <-chan int, renew func() context.Context) {
	for {
		select {
		case <-in:
		case <-l.ctx.Done():
			l.ctx = renew()
		}
	}
}

func OnlyLogsAfterTheWork(ctx context.Context, job, record func()) {
	job()
	if ctx.Err() != nil {
		log.Print("finished late")
	}
	record()
}
