package variants

import (
	"context"
	"sync"
)

type TariffFeed interface {
	Follow(ctx context.Context, into *sync.Map)
}

type Tariffs struct {
	Feed      TariffFeed
	following sync.Once
	known     sync.Map
}

func (t *Tariffs) Has(ctx context.Context, zone string) bool {
	t.following.Do(func() {
		go t.Feed.Follow(ctx, &t.known) // want `starts only once.*sharedcancel`
	})
	_, ok := t.known.Load(zone)
	return ok
}

func (t *Tariffs) HasDetached(ctx context.Context, zone string) bool {
	t.following.Do(func() { go t.Feed.Follow(context.WithoutCancel(ctx), &t.known) })
	_, ok := t.known.Load(zone)
	return ok
}
