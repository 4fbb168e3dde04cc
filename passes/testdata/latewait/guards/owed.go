package guards

// The work can leave on an expiry, and yet nobody is left waiting for its answer.

import (
	"context"
	"log"
	"time"
)

func AnswersOnExpiryToo(ctx context.Context, acks <-chan struct{}) error {
	outcome := make(chan error, 1)
	go func() {
		select {
		case <-acks:
			outcome <- nil
		case <-ctx.Done():
			outcome <- ctx.Err()
		}
	}()
	return <-outcome
}

func AnswersBeforeItWatches(ctx context.Context, events <-chan string) {
	started := make(chan struct{})
	go func() {
		close(started)
		for {
			select {
			case event := <-events:
				log.Print(event)
			case <-ctx.Done():
				return
			}
		}
	}()
	<-started
}

func ReceiverHasAnotherCase(ctx context.Context, acks, stopped <-chan struct{}) bool {
	acked := make(chan struct{})
	go func() {
		select {
		case <-acks:
			close(acked)
		case <-ctx.Done():
		}
	}()
	select {
	case <-acked:
		return true
	case <-stopped:
		return false
	}
}

func SecondTaskAnswersForIt(ctx context.Context, acks <-chan struct{}) error {
	outcome := make(chan error, 2)
	go func() {
		select {
		case <-acks:
			outcome <- nil
		case <-ctx.Done():
		}
	}()
	stop := context.AfterFunc(ctx, func() { outcome <- ctx.Err() })
	defer stop()
	return <-outcome
}

func UnseenCodeCanAnswer(ctx context.Context, acks <-chan struct{}, onAbort func(chan<- error)) error {
	outcome := make(chan error, 2)
	onAbort(outcome)
	go func() {
		select {
		case <-acks:
			outcome <- nil
		case <-ctx.Done():
		}
	}()
	return <-outcome
}

func OnlyTheReceiverCancels(acks <-chan int) int {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	first := make(chan int, 1)
	go func() {
		select {
		case id := <-acks:
			first <- id
		case <-ctx.Done():
		}
	}()
	return <-first
}

func ReceiverWatchesTheContextToo(ctx context.Context, acks <-chan int) (int, error) {
	first, over := make(chan int, 1), make(chan struct{})
	go func() {
		defer close(over)
		select {
		case id := <-acks:
			first <- id
		case <-ctx.Done():
		}
	}()
	select {
	case <-over:
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	return <-first, nil
}

func RestFollowsTheFirstPart(ctx context.Context, frames <-chan [2]string, stopped <-chan struct{}) string {
	parts := make(chan string, 2)
	go func() {
		select {
		case frame := <-frames:
			parts <- frame[0]
			parts <- frame[1]
		case <-ctx.Done():
		}
	}()
	select {
	case head := <-parts:
		return head + <-parts
	case <-stopped:
		return ""
	}
}

func WorkerHasTakenTheRequest(ctx context.Context, stopped <-chan struct{}, n int) int {
	requests, squares := make(chan int), make(chan int, 1)
	go func() {
		select {
		case n := <-requests:
			squares <- n * n
		case <-ctx.Done():
		}
	}()
	select {
	case requests <- n:
		return <-squares
	case <-stopped:
		return 0
	}
}

func AnswersAfterItsLoop(ctx context.Context, acks <-chan int) int {
	first := make(chan int, 1)
	go func() {
		for ctx.Err() == nil {
			select {
			case id := <-acks:
				first <- id
				return
			case <-time.After(time.Second):
				log.Print("still waiting")
			}
		}
		first <- -1
	}()
	return <-first
}

func AnotherGoroutineGivesUp(ctx context.Context, progress <-chan int, sum func() int) int {
	total := make(chan int, 1)
	go func() { total <- sum() }()
	go func() {
		for {
			select {
			case percent := <-progress:
				log.Print(percent)
			case <-ctx.Done():
				return
			}
		}
	}()
	return <-total
}

func NobodyWaitsForTheReceiver(ctx context.Context, acks <-chan int) {
	first := make(chan int, 1)
	go func() {
		select {
		case id := <-acks:
			first <- id
		case <-ctx.Done():
		}
	}()
	go func() { log.Print(<-first) }()
}

func CallbackIsCalledAgain(subscribe func(func(context.Context, int))) int {
	first := make(chan int, 1)
	subscribe(func(delivery context.Context, id int) {
		if delivery.Err() != nil {
			return
		}
		first <- id
	})
	return <-first
}
