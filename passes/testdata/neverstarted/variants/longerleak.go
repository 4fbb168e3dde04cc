package variants

// The shortest way past the task does no harm, as the slots die with the function. A longer one does.

import (
	"context"
	"time"
)

func PausesWithSlotTaken(ctx context.Context, pick func() (string, error), dial func(string)) {
	slots := make(chan struct{}, 8)
	for {
		slots <- struct{}{}
		peer, err := pick()
		if err != nil { // want `never starts.*neverstarted`
			select {
			case <-ctx.Done():
				return
			case <-time.After(time.Second):
				continue
			}
		}
		go func() {
			defer func() { <-slots }()
			dial(peer)
		}()
	}
}
