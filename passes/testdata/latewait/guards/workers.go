package guards

// Wherever the joined worker may be, something lets it go on.

import (
	"context"
	"log"
	"sync"
	"time"
)

func WorkerOnlySleeps(ctx context.Context) {
	stop, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for range 3 {
			<-time.After(time.Millisecond)
		}
		<-stop
	}()
	<-ctx.Done()
	close(stop)
	<-done
}

func WorkerFreesItsSlot(parent context.Context, slots chan struct{}, job func(context.Context)) {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	done := make(chan struct{})
	slots <- struct{}{}
	go func() {
		defer close(done)
		job(ctx)
		<-slots
	}()
	select {
	case <-done:
	case <-time.After(time.Second):
		cancel()
		<-done
	}
}

func ServiceOutlivesItsInput(ctx context.Context, in <-chan int, use func(int)) {
	var wg sync.WaitGroup
	wg.Go(func() {
		for v := range in {
			use(v)
		}
	})
	<-ctx.Done()
	wg.Wait()
}

func FailedRequestIsNotTheOnlySignal(ctx context.Context, run func(context.Context) error, stop func() error) error {
	done := make(chan error, 1)
	go func() { done <- run(ctx) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		if err := stop(); err != nil {
			log.Print(err)
		}
		return <-done
	}
}

func InputClosedBeforeTheWait(parent context.Context, jobs []int, use func(int)) {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	in, done := make(chan int, len(jobs)), make(chan struct{})
	go func() {
		defer close(done)
		for v := range in {
			use(v)
		}
	}()
	close(in)
	select {
	case <-done:
	case <-ctx.Done():
		<-done
	}
}

func EachPassHasItsOwnWait(in <-chan chan int, use func(int)) {
	for reply := range in {
		select {
		case v := <-reply:
			use(v)
		case <-time.After(time.Second):
		}
	}
}
