package guards

import (
	"context"
	"time"
)

type Vitals struct{ Pulse int }

func EachPassHasItsOwnCopy(ctx context.Context, last func() Vitals, pulse func() int, publish func(Vitals)) {
	for ctx.Err() == nil {
		vitals := last()
		taken := make(chan struct{})
		go func() { vitals.Pulse = pulse(); close(taken) }()
		select {
		case <-taken:
			publish(vitals)
		case <-time.After(time.Second):
		}
	}
}
