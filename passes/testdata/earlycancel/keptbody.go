package earlycancel

// The body is kept in the receiver, for calls that come after the cancel.

import (
	"context"
	"io"
	"net/http"
	"time"
)

type EventFeed struct {
	body   io.ReadCloser
	cancel context.CancelFunc
}

func (f *EventFeed) Connect(ctx context.Context, req *http.Request) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel() // want `cancelled before the result.*earlycancel`
	resp, err := http.DefaultClient.Do(req.WithContext(ctx))
	if err != nil {
		return err
	}
	f.body = resp.Body
	return nil
}

func (f *EventFeed) ConnectFixed(ctx context.Context, req *http.Request) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	resp, err := http.DefaultClient.Do(req.WithContext(ctx))
	if err != nil {
		cancel()
		return err
	}
	f.body, f.cancel = resp.Body, cancel
	return nil
}

func (f *EventFeed) ConnectAndRead(ctx context.Context, req *http.Request, to io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	resp, err := http.DefaultClient.Do(req.WithContext(ctx))
	if err != nil {
		return err
	}
	f.body = resp.Body
	_, err = io.Copy(to, f.body)
	return err
}

func (f *EventFeed) Close() error {
	defer f.cancel()
	return f.body.Close()
}
