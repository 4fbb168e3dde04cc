package latewait

// The request to stop has a timeout of its own, and the wait follows even if it fails.

import (
	"context"
	"errors"
	"log"
	"time"
)

type ContainerRuntime interface {
	Kill(ctx context.Context) error
}

func killContainer(rt ContainerRuntime) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return rt.Kill(ctx)
}

func AwaitContainer(rt ContainerRuntime, exited <-chan int) (int, error) {
	select {
	case status := <-exited:
		return status, nil
	case <-time.After(time.Minute):
	}
	if err := killContainer(rt); err != nil {
		log.Print(err)
	}
	return <-exited, errors.New("overran") // want `may have failed.*latewait`
}

func AwaitContainerFixed(rt ContainerRuntime, exited <-chan int) (int, error) {
	select {
	case status := <-exited:
		return status, nil
	case <-time.After(time.Minute):
	}
	if err := killContainer(rt); err != nil {
		return 0, err
	}
	return <-exited, errors.New("overran")
}
