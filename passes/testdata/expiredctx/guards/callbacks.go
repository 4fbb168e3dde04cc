package guards

import "context"

type Feed struct {
	Fetch func() error
}

// The callback leaves only as part of something else, which says nothing of when it is called.
func ArchivesFeedOnceDone(ctx context.Context, fetch func(context.Context) error, archive func(*Feed)) {
	feed := &Feed{Fetch: func() error { return fetch(ctx) }}
	<-ctx.Done()
	archive(feed)
}
