package guards

import (
	"context"
	"errors"
	"log"
	"net"
	"sync"
	"time"
)

type Limited struct{ slots chan struct{} }

func NewLimited(n int) *Limited { return &Limited{slots: make(chan struct{}, n)} }

func (l *Limited) Enter() { l.slots <- struct{}{} }

func (l *Limited) FreesSlotOnExpiry(ctx context.Context, done <-chan error) error {
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		<-l.slots
		return ctx.Err()
	}
}

func StopsHandingIn(ctx context.Context, queue chan<- int, finished <-chan struct{}) error {
	select {
	case queue <- 1:
		return nil
	case <-ctx.Done():
		<-finished
		return ctx.Err()
	}
}

func WorkerHasItsInput(ctx context.Context, square func(context.Context, int) int) int {
	in, out := make(chan int), make(chan int, 1)
	go func() { out <- square(ctx, <-in) }()
	in <- 2
	select {
	case n := <-out:
		return n
	case <-ctx.Done():
		return <-out
	}
}

func MakesStoppedTimer(lines <-chan string, flush func()) {
	timer := time.NewTimer(time.Hour)
	if !timer.Stop() {
		<-timer.C
	}
	select {
	case <-lines:
	case <-timer.C:
		flush()
	}
}

func DrainsOnlyIfRunning(lines <-chan string, pending func() int, flush func()) {
	timer := time.NewTimer(time.Second)
	for {
		select {
		case <-timer.C:
			flush()
		case <-lines:
			if pending() > 0 {
				if !timer.Stop() {
					<-timer.C
				}
			}
			timer.Reset(time.Second)
		}
	}
}

// The close is in an inner loop, and the wait comes after both loops.
func TellsInInnerLoop(groups [][]chan struct{}, done <-chan error) error {
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
	}
	for _, group := range groups {
		for _, stop := range group {
			close(stop)
		}
	}
	<-done
	return errors.New("stopped")
}

type Backlog struct {
	ready *sync.Cond
	items []string
}

func (b *Backlog) HookWakesTheWorker(ctx context.Context) {
	defer context.AfterFunc(ctx, func() { b.ready.L.Lock(); b.ready.Broadcast(); b.ready.L.Unlock() })()
	done := make(chan struct{})
	go func() {
		defer close(done)
		b.ready.L.Lock()
		defer b.ready.L.Unlock()
		for len(b.items) == 0 && ctx.Err() == nil {
			b.ready.Wait()
		}
	}()
	select {
	case <-done:
	case <-ctx.Done():
		<-done
	}
}

type Stopper interface{ Stop(context.Context) error }

func StopsUnderCallersContext(ctx context.Context, s Stopper, exited <-chan int) (int, error) {
	select {
	case status := <-exited:
		return status, nil
	case <-time.After(time.Minute):
	}
	if err := s.Stop(ctx); err != nil {
		log.Print(err)
	}
	return <-exited, errors.New("overran")
}

func CloseThatFailsStillInterrupts(conn net.Conn, exited <-chan int) (int, error) {
	select {
	case status := <-exited:
		return status, nil
	case <-time.After(time.Minute):
	}
	if err := conn.Close(); err != nil {
		log.Print(err)
	}
	return <-exited, errors.New("overran")
}

func AnotherTaskResetsTimer(touched <-chan struct{}) {
	timer := time.NewTimer(time.Second)
	go func() {
		for range touched {
			timer.Reset(time.Second)
		}
	}()
	<-timer.C
	log.Print("idle")
	<-timer.C
}

func CalleeMayResetTimer(rearm func(*time.Timer)) {
	timer := time.NewTimer(time.Second)
	<-timer.C
	rearm(timer)
	<-timer.C
}
