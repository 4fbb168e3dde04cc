package guards

import (
	"context"
	"log"
	"time"
)

// The pause is capped before the loop.
func CapsPauseBeforehand(ctx context.Context, pause time.Duration, ready func() bool) error {
	if pause > time.Second {
		pause = time.Second
	}
	log.Print("polling every ", pause)
	for !ready() {
		if err := ctx.Err(); err != nil {
			return err
		}
		time.Sleep(pause)
	}
	return nil
}
