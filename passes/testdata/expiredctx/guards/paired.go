package guards

// A cancel function is called, and need not belong to the context that is used next.

import (
	"context"
	"time"
)

func CancelOfTheOtherContext(parent context.Context, urgent bool, probe, send func(context.Context) error) error {
	short, cancelShort := context.WithTimeout(parent, time.Second)
	defer cancelShort()
	long, cancelLong := context.WithTimeout(parent, time.Minute)
	defer cancelLong()
	chosen, dropOther := long, cancelShort
	if urgent {
		chosen, dropOther = short, cancelLong
	}
	dropOther()
	return send(chosen)
}

func OnlyAPreviousAttemptIsCancelled(parent context.Context, resumed bool, previous context.CancelFunc, send func(context.Context) error) error {
	ctx, stop := parent, context.CancelFunc(func() {})
	if resumed {
		ctx, stop = context.WithoutCancel(parent), previous
	}
	stop()
	return send(ctx)
}
