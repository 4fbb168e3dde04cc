package guards

// The result of a wait for a signal is dropped, and the code does not count on the signal.

import (
	"context"
	"io"
	"time"
)

type Mirror struct {
	synced, stop chan struct{}
	versions     chan int
	fresh        bool
	Read         func(key string) (string, error)
	Fetch        func(ctx context.Context, key string) (string, error)
	Flush        func() error
	Log          io.Closer
}

func (m *Mirror) AwaitSync(ctx context.Context) error {
	select {
	case <-m.synced:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (m *Mirror) DroppedOnPurpose(ctx context.Context, key string) (string, error) {
	_ = m.AwaitSync(ctx)
	return m.Read(key)
}

func (m *Mirror) WaitIsForATidyEnd(ctx context.Context) error {
	close(m.stop)
	m.AwaitSync(ctx)
	return m.Flush()
}

func (m *Mirror) OnlyClosesAfterwards(ctx context.Context) error {
	m.AwaitSync(ctx)
	return m.Log.Close()
}

func (m *Mirror) OnlyDeferredWorkFollows(ctx context.Context) {
	defer m.Flush()
	m.AwaitSync(ctx)
}

func (m *Mirror) FlushWhenQuiet(ctx context.Context) error {
	select {
	case <-m.synced:
	case <-ctx.Done():
	}
	return m.Flush()
}

func (m *Mirror) WorkIsTheHelpersOwn(ctx context.Context) { m.FlushWhenQuiet(ctx) }

func (m *Mirror) NextCallFailsAnyway(ctx context.Context, key string) (string, error) {
	m.AwaitSync(ctx)
	return m.Fetch(ctx, key)
}

func (m *Mirror) AsksTheContextAfterwards(ctx context.Context, key string) (string, error) {
	m.AwaitSync(ctx)
	if ctx.Err() != nil {
		key = "stale/" + key
	}
	return m.Read(key)
}

func (m *Mirror) PollsTheSignalAfterwards(ctx context.Context, key string) (string, error) {
	m.AwaitSync(ctx)
	select {
	case <-m.synced:
		return "", io.EOF
	default:
		return m.Read(key)
	}
}

func (m *Mirror) AsksItsStateAfterwards(ctx context.Context, key string) (string, error) {
	m.AwaitSync(ctx)
	if !m.fresh {
		return "", io.ErrNoProgress
	}
	return m.Read(key)
}

func (m *Mirror) Linger(ctx context.Context) {
	select {
	case <-m.synced:
	case <-ctx.Done():
	}
}

func (m *Mirror) HelperHasNothingToSay(ctx context.Context, key string) (string, error) {
	m.Linger(ctx)
	return m.Read(key)
}

func (m *Mirror) AwaitSyncBriefly(ctx context.Context) bool {
	select {
	case <-m.synced:
		return true
	case <-ctx.Done():
	case <-time.After(time.Second):
	}
	return false
}

func (m *Mirror) WaitIsBestEffort(ctx context.Context, key string) (string, error) {
	m.AwaitSyncBriefly(ctx)
	return m.Read(key)
}

func (m *Mirror) NextVersion(ctx context.Context) int {
	select {
	case version := <-m.versions:
		return version
	case <-ctx.Done():
		return -1
	}
}

func (m *Mirror) SkipsAValue(ctx context.Context) error {
	m.NextVersion(ctx)
	return m.Flush()
}
