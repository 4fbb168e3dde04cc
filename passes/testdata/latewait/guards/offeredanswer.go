package guards

import "context"

// The goroutine skips its answer only where the receiver does not need it.

func AnswersUnlessBufferIsFull(ctx context.Context, offers <-chan int) int {
	best := make(chan int, 1)
	go func() {
		offer := 0
		select {
		case offer = <-offers:
		case <-ctx.Done():
		}
		select {
		case best <- offer:
		default:
		}
	}()
	return <-best
}

func AnswersOnEitherBranchFirst(ctx context.Context, listen func() error, shut func()) error {
	started := make(chan error, 1)
	go func() {
		if err := listen(); err != nil {
			started <- err
		} else {
			started <- nil
		}
		<-ctx.Done()
		shut()
	}()
	return <-started
}

func HearsOfFailureFirst(ctx context.Context, offers <-chan int) (int, error) {
	best, outcome := make(chan int, 1), make(chan error, 1)
	go func() {
		select {
		case offer := <-offers:
			best <- offer
			outcome <- nil
		case <-ctx.Done():
			outcome <- ctx.Err()
		}
	}()
	if err := <-outcome; err != nil {
		return 0, err
	}
	return <-best, nil
}

func AnswersUnlessItHasAlready(ctx context.Context, offers <-chan int, keep func(int)) int {
	first := make(chan int, 1)
	go func() {
		answered := false
		for {
			select {
			case offer := <-offers:
				if !answered {
					first <- offer
					answered = true
				}
				keep(offer)
			case <-ctx.Done():
				if !answered {
					first <- 0
				}
				return
			}
		}
	}()
	return <-first
}
