package guards

// The pause is short, or there is no context for it to watch.

import (
	"context"
	"time"
)

type Exchange struct {
	context.Context
	Path string
}

func FrameworkStruct(x *Exchange, ready func() bool) {
	for !ready() {
		time.Sleep(time.Minute)
	}
}

func FromASmallCounter(ctx context.Context, try func(context.Context) error) (err error) {
	for i := 0; i < 5; i++ {
		if err = try(ctx); err == nil {
			break
		}
		time.Sleep(time.Duration(i+1) * 50 * time.Millisecond)
	}
	return err
}

func GrowsToALowCeiling(ctx context.Context, ready func() bool) error {
	delay := time.Millisecond
	for !ready() {
		if err := ctx.Err(); err != nil {
			return err
		}
		time.Sleep(delay)
		if delay *= 2; delay > 100*time.Millisecond {
			delay = 100 * time.Millisecond
		}
	}
	return nil
}

type Poller struct{ interval time.Duration }

func NewPoller() *Poller { return &Poller{interval: 10 * time.Millisecond} }

func (p *Poller) FieldIsAlwaysShort(ctx context.Context, ready func() bool) error {
	for !ready() && ctx.Err() == nil {
		time.Sleep(p.interval)
	}
	return ctx.Err()
}

func OnlyWithoutAContext(ctx context.Context, ready func() bool) error {
	for !ready() {
		if ctx == nil {
			time.Sleep(time.Minute)
			continue
		}
		select {
		case <-time.After(time.Minute):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func OverACollection(ctx context.Context, hosts []string, restart func(context.Context, string)) {
	for _, host := range hosts {
		restart(ctx, host)
		time.Sleep(time.Minute)
	}
}

func MeantToHang(ctx context.Context) {
	for {
		time.Sleep(time.Hour)
	}
}

func ContextIsDeclined(_ context.Context, ready func() bool) {
	for !ready() {
		time.Sleep(time.Minute)
	}
}
