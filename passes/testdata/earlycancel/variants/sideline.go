package variants

import (
	"context"
	"time"
)

func CancelsDetachedCopy(ctx context.Context, save, backUp func(context.Context) error) error {
	apart, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel() // want `only just handed off.*earlycancel`
	go func() { backUp(apart) }()
	return save(ctx)
}

func CopyCancelsItself(ctx context.Context, save, backUp func(context.Context) error) error {
	apart, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	go func() {
		defer cancel()
		backUp(apart)
	}()
	return save(ctx)
}
