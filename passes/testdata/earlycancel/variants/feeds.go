package variants

import (
	"context"
	"io"
	"time"
)

// An interface's method that takes a context and gives a channel fills it until that context ends.

type Bulletin interface {
	Follow(ctx context.Context, topic string) (<-chan string, error)
	Publish(ctx context.Context, text string) <-chan error
	Renew(ctx context.Context) error
}

func ReturnsFeed(ctx context.Context, board Bulletin) (<-chan string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel() // want `cancelled before.*earlycancel`
	return board.Follow(ctx, "news")
}

func FeedIsReadLater(ctx context.Context, board Bulletin, show func(string)) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel() // want `earlycancel`
	news, err := board.Follow(ctx, "news")
	if err != nil {
		return err
	}
	go func() {
		for item := range news {
			show(item)
		}
	}()
	return nil
}

func FeedIsReadHere(ctx context.Context, board Bulletin, show func(string)) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	news, err := board.Follow(ctx, "news")
	if err != nil {
		return err
	}
	for item := range news {
		show(item)
	}
	return nil
}

func RenewsUnderSetUpLimit(ctx context.Context, board Bulletin, report func(error)) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel() // want `earlycancel`
	if err := board.Renew(ctx); err != nil {
		return err
	}
	go func() {
		for range time.NewTicker(time.Minute).C {
			report(board.Renew(ctx))
		}
	}()
	return nil
}

type Viewer struct {
	store BlobStore
	page  io.ReadCloser
}

func (v *Viewer) KeepsDownload(ctx context.Context, key string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	page, err := v.store.Download(ctx, key)
	cancel() // want `cancelled before.*earlycancel`
	if err != nil {
		return err
	}
	v.page = page
	return nil
}
