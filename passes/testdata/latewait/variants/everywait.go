package variants

// Each late wait is reported, so that accepting one hides no other.

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"time"
)

func WaitsTwiceUntold(ctx context.Context, exited, flushed <-chan struct{}) error {
	select {
	case <-exited:
		return nil
	case <-ctx.Done():
		<-exited  // want `nothing has told the work.*latewait`
		<-flushed // want `nothing has told the work.*latewait`
		return ctx.Err()
	}
}

func JoinsTwoReaders(ctx context.Context, left, right net.Conn) {
	leftDone, rightDone := make(chan struct{}), make(chan struct{})
	go func() { defer close(leftDone); io.ReadAll(left) }()
	go func() { defer close(rightDone); io.ReadAll(right) }()
	<-ctx.Done()
	<-leftDone  // want `depends on a peer.*latewait`
	<-rightDone // want `depends on a peer.*latewait`
}

func ReliesOnSpentTimerInEitherBranch(gentle bool, first, drained, killed <-chan struct{}) error {
	limit := time.NewTimer(time.Second)
	select {
	case <-first:
		return nil
	case <-limit.C:
	}
	if gentle {
		select { // want `already fired.*latewait`
		case <-drained:
		case <-limit.C:
		}
	} else {
		select { // want `already fired.*latewait`
		case <-killed:
		case <-limit.C:
		}
	}
	return errors.New("slow")
}

// Nobody joins the goroutine, but its queue stands still.
func ServesInBackground(jobs <-chan func() error) {
	go func() {
		for job := range jobs {
			done := make(chan error, 1)
			go func() { done <- job() }()
			select {
			case err := <-done:
				log.Print(err)
			case <-time.After(time.Second):
				<-done // want `nothing has told the work.*latewait`
			}
		}
	}()
}

func ClosesInputBeforeTheAnswer(ctx context.Context, word string, count func(string) int) int {
	words, counts := make(chan string), make(chan int, 1)
	go func() {
		total := count(<-words)
		if last, ok := <-words; ok {
			counts <- total + count(last)
		}
	}()
	words <- word
	select {
	case n := <-counts:
		return n
	case <-ctx.Done():
		close(words)
		return <-counts // want `without answering.*latewait`
	}
}

func DrainsCallbackTimerThatIsDue(warn func()) *time.Timer {
	t := time.AfterFunc(0, warn)
	if !t.Stop() {
		<-t.C // want `has no channel.*latewait`
	}
	return t
}
