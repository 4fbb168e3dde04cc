package variants

import (
	"context"
	"log"
	"sync"
	"time"
)

func StopRequestOnlyLogged(ctx context.Context, run, stop func() error) error {
	done := make(chan error, 1)
	go func() { done <- run() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		if err := stop(); err != nil {
			log.Print(err)
		}
		return <-done // want `may have failed.*latewait`
	}
}

func WorkerNeverLeaves(ctx context.Context, step func()) {
	var wg sync.WaitGroup
	wg.Go(func() {
		for {
			step()
		}
	})
	<-ctx.Done()
	wg.Wait() // want `cannot notice.*latewait`
}

func WorkerRangesOverInput(parent context.Context, in <-chan int, use func(int)) error {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	done := make(chan struct{})
	go func() {
		defer close(done)
		for v := range in {
			use(v)
		}
	}()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		cancel()
		<-done // want `cannot notice.*latewait`
		return ctx.Err()
	}
}

func StoppedWorkerSaysNothing(ctx context.Context, in <-chan int) (int, error) {
	result := make(chan int, 1)
	go func() {
		select {
		case v := <-in:
			result <- v
		case <-ctx.Done():
		}
	}()
	select {
	case v := <-result:
		return v, nil
	case <-ctx.Done():
		return <-result, ctx.Err() // want `without answering.*latewait`
	}
}

func ChannelsFromTheCaller(ctx context.Context, results, stopped <-chan error) error {
	select {
	case err := <-results:
		return err
	case <-ctx.Done():
		return <-stopped // want `nothing has told.*latewait`
	}
}

func SpentInALoop(in <-chan int, use func(int)) {
	limit := time.After(time.Second)
	for {
		select { // want `already fired.*latewait`
		case v := <-in:
			use(v)
		case <-limit:
			log.Print("timed out")
		}
	}
}
