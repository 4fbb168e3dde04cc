package uncancelled

// The cancel function is called on failure, but the body that keeps it never calls it.

import (
	"context"
	"io"
	"net/http"
	"time"
)

type timedBody struct {
	io.ReadCloser
	release context.CancelFunc
}

func TimedTrip(next http.RoundTripper, req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(req.Context(), time.Minute)
	resp, err := next.RoundTrip(req.WithContext(ctx))
	if err != nil {
		cancel()
		return nil, err
	}
	resp.Body = &timedBody{resp.Body, cancel} // want `nothing calls the cancel function.*uncancelled`
	return resp, nil
}

type timedBodyFixed struct {
	io.ReadCloser
	release context.CancelFunc
}

func (b *timedBodyFixed) Close() error {
	defer b.release()
	return b.ReadCloser.Close()
}

func TimedTripFixed(next http.RoundTripper, req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(req.Context(), time.Minute)
	resp, err := next.RoundTrip(req.WithContext(ctx))
	if err != nil {
		cancel()
		return nil, err
	}
	resp.Body = &timedBodyFixed{resp.Body, cancel}
	return resp, nil
}
