package latewait

// The cancel that would stop the work is deferred until after the wait.

import "context"

type BucketMirror struct {
	life    context.Context
	copyAll func(context.Context) error
}

func (m *BucketMirror) Sync(ctx context.Context) error {
	work, stop := context.WithCancel(m.life)
	defer stop()
	result := make(chan error, 1)
	go func() { result <- m.copyAll(work) }()
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		<-result // want `nothing has told the work.*latewait`
		return ctx.Err()
	}
}

func (m *BucketMirror) SyncFixed(ctx context.Context) error {
	work, stop := context.WithCancel(m.life)
	defer stop()
	result := make(chan error, 1)
	go func() { result <- m.copyAll(work) }()
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		stop()
		<-result
		return ctx.Err()
	}
}
