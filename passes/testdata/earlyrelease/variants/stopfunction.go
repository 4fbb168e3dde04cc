package variants

import (
	"context"
	"sync"
	"time"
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
func AlarmFreesSlotAfterRinging(kilns chan struct{}, ring, fire func()) {
	kilns <- struct{}{}
	free := sync.OnceFunc(func() { <-kilns }) // want `when a timer fires.*earlyrelease`
	alarm := time.AfterFunc(time.Hour, func() { ring(); free() })
	go func() {
		defer free()
		defer alarm.Stop()
		fire()
	}()
}
