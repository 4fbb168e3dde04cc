package variants

import (
	"context"
	"time"
)

type Directory interface {
	Register(ctx context.Context, name string) error
}

func announce(ctx context.Context, directory Directory, name string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return directory.Register(ctx, name)
}

func AnnouncesAfterTheEnd(ctx context.Context, directory Directory, name string) {
	for announce(ctx, directory, name) != nil { // want `hotretry`
		time.Sleep(100 * time.Millisecond)
	}
}

func AnnouncesUntilTheEnd(ctx context.Context, directory Directory, name string) {
	for announce(ctx, directory, name) != nil && ctx.Err() == nil {
		time.Sleep(100 * time.Millisecond)
	}
}

func announceIfPossible(ctx context.Context, directory Directory, name string, report func(error)) error {
	if err := directory.Register(ctx, name); err != nil {
		report(err)
	}
	return nil
}

func CalleeShrugsOffTheFailure(ctx context.Context, directory Directory, name string, report func(error)) {
	for announceIfPossible(ctx, directory, name, report) != nil {
		time.Sleep(100 * time.Millisecond)
	}
}
