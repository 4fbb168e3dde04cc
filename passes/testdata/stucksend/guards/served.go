package guards

import (
	"context"
	"log"
	"sync"
	"time"
)

func OnlyFirstSends(ctx context.Context, resolvers []func() string) (string, error) {
	first := make(chan string, 1)
	var once sync.Once
	for _, resolve := range resolvers {
		go func() { answer := resolve(); once.Do(func() { first <- answer }) }()
	}
	select {
	case answer := <-first:
		return answer, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func DrainsInLoop(ctx context.Context, n int, work func(context.Context) error) error {
	results := make(chan error)
	for range n {
		go func() { results <- work(ctx) }()
	}
	select {
	case <-results:
		n--
	case <-ctx.Done():
	}
	for range n {
		<-results
	}
	return ctx.Err()
}

func DrainsInDefer(ctx context.Context, isRunning func() bool, work func(context.Context) error) error {
	result := make(chan error)
	go func() { result <- work(ctx) }()
	defer func() {
		if isRunning() {
			<-result
		}
	}()
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func DrainsByCount(ctx context.Context, twice bool, work func(context.Context) error) error {
	result, pending := make(chan error), 0
	go func() { result <- work(ctx) }()
	if twice {
		pending = 1
	} else {
		pending = 2
	}
	select {
	case <-result:
		return nil
	case <-ctx.Done():
	}
	if pending > 0 {
		<-result
	}
	return ctx.Err()
}

func ChannelIsPassedOn(ctx context.Context, work func() error, adopt func(<-chan error)) error {
	result := make(chan error)
	adopt(result)
	go func() { result <- work() }()
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func GoesOnServing(ctx context.Context, kill func(), outstanding func() int, job func() int) {
	results := make(chan int)
	go func() { results <- job() }()
	for outstanding() > 0 {
		select {
		case r := <-results:
			log.Print(r)
		case <-ctx.Done():
			kill()
			time.Sleep(time.Millisecond)
		}
	}
}
