package guards

// A loop comes back to a Done that stays ready, and something still ends it.

import (
	"context"
	"log"
)

func BareReceiveThenRetries(ctx context.Context, deregister func() bool) {
	for {
		<-ctx.Done()
		if deregister() {
			return
		}
	}
}

func BareReceiveOfEachTerm(nextTerm func() context.Context, resign func()) {
	for {
		<-nextTerm().Done()
		resign()
	}
}

func BareReceiveForEachHook(ctx context.Context, hooks <-chan func()) {
	for hook := range hooks {
		<-ctx.Done()
		hook()
	}
}

func LeavesOnceIdle(ctx context.Context, lines <-chan string, idle func() bool) {
	for {
		select {
		case line := <-lines:
			log.Print(line)
		case <-ctx.Done():
			if idle() {
				return
			}
		}
	}
}

func LeavesAfterTwoTests(ctx context.Context, lines <-chan string, idle, flushed func() bool) {
	for {
		select {
		case line := <-lines:
			log.Print(line)
		case <-ctx.Done():
			if idle() && flushed() {
				return
			}
		}
	}
}

func SetsFlagOnceIdle(ctx context.Context, lines <-chan string, idle func() bool) {
	for finished := false; ; {
		select {
		case line := <-lines:
			if finished {
				return
			}
			log.Print(line)
		case <-ctx.Done():
			if !idle() {
				continue
			}
			log.Print("idle")
			finished = true
		}
	}
}

func ClosesItsInputOnceIdle(ctx context.Context, lines chan string, idle func() bool) {
	for {
		select {
		case line, ok := <-lines:
			if !ok {
				return
			}
			log.Print(line)
		case <-ctx.Done():
			if idle() {
				close(lines)
			}
		}
	}
}

type Follower struct{ finished bool }

func (f *Follower) SetsFieldOnceIdle(ctx context.Context, lines <-chan string, idle func() bool) {
	for {
		select {
		case line := <-lines:
			if f.finished {
				return
			}
			log.Print(line)
		case <-ctx.Done():
			if idle() {
				f.finished = true
			}
		}
	}
}
