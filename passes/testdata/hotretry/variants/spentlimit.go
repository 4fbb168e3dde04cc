package variants

import (
	"bytes"
	"context"
	"io"
	"time"
)

func KeepsOneTimeoutForAllTries(ctx context.Context, enrol func(context.Context) error) error {
	try, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	for enrol(try) != nil { // want `once try ends.*hotretry`
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second):
		}
	}
	return nil
}

func WatchesItsOneTimeout(ctx context.Context, enrol func(context.Context) error) error {
	all, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for enrol(all) != nil {
		select {
		case <-all.Done():
			return all.Err()
		case <-time.After(time.Second):
		}
	}
	return nil
}

// A new reader of the same bytes is no new input.
func RereadsSameBody(ctx context.Context, body []byte, upload func(context.Context, io.Reader) error) {
	for upload(ctx, bytes.NewReader(body)) != nil { // want `once ctx ends.*hotretry`
		time.Sleep(50 * time.Millisecond)
	}
}
