package variants

import (
	"context"
	"sync"
)

func StopFunctionFreesSlot(ctx context.Context, kilns chan struct{}, fire func(context.Context)) (stop func()) {
	kilns <- struct{}{}
	free := sync.OnceFunc(func() { <-kilns }) // want `on a request to stop.*earlyrelease`
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer free()
		defer cancel()
		fire(ctx)
	}()
	return func() { cancel(); free() }
}

func StopFunctionJoinsFirst(ctx context.Context, kilns chan struct{}, fire func(context.Context)) (stop func()) {
	kilns <- struct{}{}
	ctx, cancel := context.WithCancel(ctx)
	cold := make(chan struct{})
	go func() {
		defer close(cold)
		fire(ctx)
	}()
	return func() { cancel(); <-cold; <-kilns }
}