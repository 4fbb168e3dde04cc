package uncancelled

// Only Abort calls a registered cancel, although an upload can end by itself.

import (
	"context"
	"sync"
)

type Uploads struct{ live sync.Map }

func (u *Uploads) Send(ctx context.Context, put func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	u.live.Store(ctx, cancel) // want `nothing calls.*uncancelled`
	defer u.live.Delete(ctx)
	return put(ctx)
}

func (u *Uploads) Abort() {
	u.live.Range(func(_, v any) bool { v.(context.CancelFunc)(); return true })
}

type UploadsFixed struct{ live sync.Map }

func (u *UploadsFixed) Send(ctx context.Context, put func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	u.live.Store(ctx, cancel)
	defer u.live.Delete(ctx)
	return put(ctx)
}

func (u *UploadsFixed) Abort() {
	u.live.Range(func(_, v any) bool { v.(context.CancelFunc)(); return true })
}
