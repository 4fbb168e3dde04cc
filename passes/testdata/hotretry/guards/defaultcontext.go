package guards

import (
	"context"
	"time"
)

func TicksUnderDefaultedContext(ctx context.Context, collect func(context.Context) error) {
	if ctx == nil {
		ctx = context.Background()
	}
	every := time.NewTicker(time.Minute)
	defer every.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-every.C:
			if err := collect(ctx); err != nil {
				println(err)
			}
		}
	}
}
