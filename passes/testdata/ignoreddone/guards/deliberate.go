package guards

import (
	"context"
	"errors"
	"log"
	"os"
	"time"
)

// The code goes on after the context has ended, and has provided for that.

type Term struct{ ctx context.Context }

func (t *Term) AwaitsEachTerm(elect func(*Term)) {
	for {
		<-t.ctx.Done()
		elect(t)
	}
}

func RenewsAfterEachEnd(ctx context.Context, renew func() context.Context) {
	for {
		<-ctx.Done()
		ctx = renew()
	}
}

func ExitsAfterEnd(ctx context.Context, drained func() bool) {
	for {
		<-ctx.Done()
		if drained() {
			os.Exit(0)
		}
	}
}

func dozeOrWake(ctx context.Context, d time.Duration) error {
	if d < 0 {
		return errors.New("negative pause")
	}
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return nil
}

// The callee gives no error for a cancellation, so there is none to act on.
func PauseNeverFails(ctx context.Context, d time.Duration, flush func()) {
	if err := dozeOrWake(ctx, d); err != nil {
		log.Print(err)
	}
	flush()
}

func ReplyHasDefault(ctx context.Context, replies <-chan string, show func(string)) error {
	reply := "no comment"
	select {
	case reply = <-replies:
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return ctx.Err()
		}
	}
	show(reply)
	return nil
}

func TestsLengthOfReply(ctx context.Context, replies <-chan []string, show func([]string)) error {
	var reply []string
	select {
	case reply = <-replies:
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return ctx.Err()
		}
	}
	if len(reply) == 0 {
		return errors.New("no reply")
	}
	show(reply)
	return nil
}

// Neither kind of end returns, so the empty reply is meant for both.
func OnlyLogsDeadline(ctx context.Context, replies <-chan string, show func(string)) {
	var reply string
	select {
	case reply = <-replies:
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			log.Print("no reply in time")
		}
	}
	show(reply)
}

func CancelsWorkerOnceIdle(ctx context.Context, idle func() bool, run func(context.Context) error) error {
	work, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	exited := make(chan error, 1)
	go func() { exited <- run(work) }()
	for {
		select {
		case <-ctx.Done():
			if idle() {
				cancel()
			}
		case err := <-exited:
			return err
		}
	}
}

func AsksWorkerToQuit(ctx context.Context, idle func() bool, quit chan<- bool, exited <-chan error) error {
	for {
		select {
		case <-ctx.Done():
			if idle() {
				quit <- true
			}
		case err := <-exited:
			return err
		}
	}
}
