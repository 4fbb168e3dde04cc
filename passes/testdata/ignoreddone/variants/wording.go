package variants

// The message says what the code does, and no more.

import "context"

func KeepsItsPace(ctx context.Context, beat func()) {
	for {
		beat()
		select {
		case <-ctx.Done(): // want `goes on as before.*ignoreddone`
			break
		default:
		}
	}
}

func SkipsItsWorkForGood(ctx context.Context, beat func()) {
	for {
		select {
		case <-ctx.Done(): // want `spins.*ignoreddone`
			continue
		default:
		}
		beat()
	}
}

func StopsAndForgetsWhy(ctx context.Context, next func() error) error {
	err := next()
	if err != nil {
		return err
	}
copying:
	for {
		select {
		case <-ctx.Done():
			err = ctx.Err() // want `caller is not told.*ignoreddone`
			break copying
		default:
			if err := next(); err != nil {
				return err
			}
		}
	}
	return nil
}

func PanicsOnlyIfTheFlushFails(ctx context.Context, jobs <-chan func() bool, flush func() error) {
	for {
		select {
		case <-ctx.Done(): // want `spins.*ignoreddone`
			if err := flush(); err != nil {
				panic(err)
			}
		case job := <-jobs:
			if job() {
				return
			}
		}
	}
}

func takeSlot(ctx context.Context, slots chan struct{}) error {
	select {
	case slots <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func NamesItsOwnContext(batch context.Context, slots chan struct{}, job func()) {
	takeSlot(batch, slots) // want `when batch ends first.*ignoreddone`
	job()
	<-slots
}
