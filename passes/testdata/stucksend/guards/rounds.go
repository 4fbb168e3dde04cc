package guards

import (
	"context"
	"time"
)

// Each round's goroutine is joined before the pause in which the loop can leave.
func RoundsWithPauses(ctx context.Context, round func() error) error {
	for {
		result := make(chan error)
		go func() { result <- round() }()
		if err := <-result; err != nil {
			return err
		}
		select {
		case <-time.After(time.Minute):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// The flag says whether there is a result to drain.
func DrainsWhileBusy(ctx context.Context, kicks <-chan struct{}, job func(context.Context) error) {
	results, busy := make(chan error), false
	for {
		select {
		case <-kicks:
			if !busy {
				busy = true
				go func() { results <- job(ctx) }()
			}
		case <-results:
			busy = false
		case <-ctx.Done():
			if busy {
				<-results
			}
			return
		}
	}
}

func TwoStagesShareOneBuffer(drain, flush func(), limit time.Duration) bool {
	deadline := time.NewTimer(limit)
	defer deadline.Stop()
	over := make(chan struct{}, 1)
	go func() { drain(); over <- struct{}{} }()
	late := false
	select {
	case <-over:
	case <-deadline.C:
		late = true
	}
	println("drained")
	if late {
		return false
	}
	go func() { flush(); over <- struct{}{} }()
	select {
	case <-over:
		return true
	case <-deadline.C:
		return false
	}
}

func ChecksContextAfterTakingResult(ctx context.Context, listen func(context.Context) error, pings <-chan int) {
	ended := make(chan error)
	go func() { ended <- listen(ctx) }()
	for {
		select {
		case <-pings:
		case <-ended:
			if ctx.Err() != nil {
				return
			}
		}
	}
}
