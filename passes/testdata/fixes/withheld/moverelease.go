package withheld

import "context"

// The early return relies on the deferred release.
func ExitBeforeGo(slots chan struct{}, skip bool, job func()) {
	slots <- struct{}{}
	defer func() { <-slots }() // want `as soon as.*earlyrelease`
	if skip {
		return
	}
	go func() { job() }()
}

func NoBodyToEdit(slots chan struct{}, job func()) {
	slots <- struct{}{}
	go job()
	<-slots // want `as soon as.*earlyrelease`
}

func ReleasedInEachCase(ctx context.Context, slots chan struct{}, job func() error) error {
	slots <- struct{}{}
	done := make(chan error, 1)
	go func() { done <- job() }()
	select {
	case err := <-done:
		<-slots
		return err
	case <-ctx.Done():
		<-slots // want `given back when ctx ends.*earlyrelease`
		return ctx.Err()
	}
}

func DeferDoesMore(slots chan struct{}, job, finish func()) {
	slots <- struct{}{}
	defer func() {
		<-slots // want `as soon as.*earlyrelease`
		finish()
	}()
	go func() { job() }()
}
