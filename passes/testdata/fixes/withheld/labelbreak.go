package withheld

import (
	"context"
	"log"
)

// Leaving the loop would leave the function without a return.
func NothingAfterTheLoop(ctx context.Context, in <-chan int) int {
	for {
		select {
		case <-ctx.Done(): // want `spins.*ignoreddone`
			break
		case v := <-in:
			return v
		}
	}
}

// Without a break there is no sign of what the author meant.
func OnlyLogs(ctx context.Context, in <-chan int, use func(int)) {
	for {
		select {
		case <-ctx.Done(): // want `spins.*ignoreddone`
			log.Print("cancelled")
		case v := <-in:
			use(v)
		}
	}
}

func NoLoopToLeave(ctx context.Context, job func() error) error {
	select {
	case <-ctx.Done(): // want `goes on into the work.*ignoreddone`
		break
	default:
	}
	return job()
}
