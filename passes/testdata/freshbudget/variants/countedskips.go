package variants

import (
	"errors"
	"sync/atomic"
	"time"
)

func CountsSkippedEchoes(echoes <-chan int, sent int, strays *atomic.Int64) error {
	for {
		select {
		case echo := <-echoes:
			if echo == sent {
				return nil
			}
			strays.Add(1)
		case <-time.After(time.Second): // want `every message that is skipped.*freshbudget`
			return errors.New("no echo")
		}
	}
}
