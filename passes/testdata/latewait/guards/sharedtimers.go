package guards

// A timer is in reach of goroutines, and none of them is left without a timeout.

import (
	"context"
	"errors"
	"log"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

func TimerForEachGoroutine(acks []chan struct{}) {
	var wg sync.WaitGroup
	for _, ack := range acks {
		limit := time.After(time.Second)
		wg.Go(func() {
			select {
			case <-ack:
			case <-limit:
				log.Print("late")
			}
		})
	}
	wg.Wait()
}

func TimerMadeInTheGoroutine(acks []chan struct{}) {
	var wg sync.WaitGroup
	for _, ack := range acks {
		wg.Go(func() {
			select {
			case <-ack:
			case <-time.After(time.Second):
				log.Print("late")
			}
		})
	}
	wg.Wait()
}

func LoopStartsOnlyOne(acks map[string]chan struct{}, leader string) {
	limit := time.After(time.Second)
	var wg sync.WaitGroup
	started := false
	for name, ack := range acks {
		if name == leader && !started {
			started = true
			wg.Go(func() {
				select {
				case <-ack:
				case <-limit:
					log.Print("late")
				}
			})
		}
	}
	wg.Wait()
}

func EitherGoroutineButNotBoth(primary, standby <-chan struct{}, failedOver bool) {
	limit := time.After(time.Second)
	var wg sync.WaitGroup
	if failedOver {
		wg.Go(func() {
			select {
			case <-standby:
			case <-limit:
				log.Print("the standby is late")
			}
		})
	} else {
		wg.Go(func() {
			select {
			case <-primary:
			case <-limit:
				log.Print("the primary is late")
			}
		})
	}
	wg.Wait()
}

func WinnerRearmsTheTimer(acks []chan struct{}) {
	limit := time.NewTimer(time.Second)
	defer limit.Stop()
	var wg sync.WaitGroup
	for _, ack := range acks {
		wg.Go(func() {
			select {
			case <-ack:
			case <-limit.C:
				limit.Reset(0)
				return
			}
			log.Print("acknowledged")
		})
	}
	wg.Wait()
}

func WinnerCancelsTheOthers(ctx context.Context, acks []chan struct{}) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	limit := time.After(time.Second)
	var wg sync.WaitGroup
	for _, ack := range acks {
		wg.Go(func() {
			select {
			case <-ack:
			case <-ctx.Done():
			case <-limit:
				cancel()
			}
		})
	}
	wg.Wait()
}

func WinnerClosesForTheOthers(acks []chan struct{}) {
	limit, expired := time.After(time.Second), make(chan struct{})
	var wg sync.WaitGroup
	for _, ack := range acks {
		wg.Go(func() {
			select {
			case <-ack:
			case <-expired:
			case <-limit:
				close(expired)
			}
		})
	}
	wg.Wait()
}

func WinnerFailsTheGroup(ctx context.Context, acks []chan struct{}) error {
	limit := time.After(time.Second)
	g, ctx := errgroup.WithContext(ctx)
	for _, ack := range acks {
		g.Go(func() error {
			select {
			case <-ack:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			case <-limit:
				return errors.New("no acknowledgement")
			}
		})
	}
	return g.Wait()
}

func EachOfTwoHasATimer(stdout, stderr <-chan struct{}) {
	var wg sync.WaitGroup
	wg.Go(func() {
		select {
		case <-stdout:
		case <-time.After(time.Second):
			log.Print("stdout is still open")
		}
	})
	wg.Go(func() {
		select {
		case <-stderr:
		case <-time.After(time.Second):
			log.Print("stderr is still open")
		}
	})
	wg.Wait()
}

func TickerHasATickForEach(acks []chan struct{}) {
	limit := time.NewTicker(time.Second)
	defer limit.Stop()
	var wg sync.WaitGroup
	for _, ack := range acks {
		wg.Go(func() {
			select {
			case <-ack:
			case <-limit.C:
				log.Print("late")
			}
		})
	}
	wg.Wait()
}
