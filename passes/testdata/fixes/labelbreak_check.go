package fixes

import (
	"context"
	"sync"
)

func CheckFallsThrough(ctx context.Context, names []string, remove func(string) error) error {
	for _, name := range names {
		select {
		case <-ctx.Done(): // want `goes on into the work.*ignoreddone`
			break
		default:
		}
		if err := remove(name); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func GoesOnWithoutASlot(ctx context.Context, slots chan struct{}, jobs []func()) {
	go func() {
		for _, job := range jobs {
			select {
			case slots <- struct{}{}:
			case <-ctx.Done(): // want `goes on without.*ignoreddone`
				break
			}
			go func() {
				defer func() { <-slots }()
				job()
			}()
		}
	}()
}

// What is taken outside the loop is none of its business.
func InsideACountedTask(ctx context.Context, wg *sync.WaitGroup, jobs []func()) {
	wg.Add(1)
	go func() {
		defer wg.Done()
		for _, job := range jobs {
			select {
			case <-ctx.Done(): // want `ignoreddone`
				break
			default:
			}
			job()
		}
	}()
}
