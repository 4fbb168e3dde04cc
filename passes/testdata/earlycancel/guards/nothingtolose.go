package guards

// The cancel comes only where there is no body.

import (
	"context"
	"io"
	"net/http"
)

type bodyWithCancel struct {
	io.ReadCloser
	cancel context.CancelFunc
}

func (b bodyWithCancel) Close() error {
	defer b.cancel()
	return b.ReadCloser.Close()
}

func CancelsIfNothingCame(next http.RoundTripper, req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(req.Context())
	resp, err := next.RoundTrip(req.WithContext(ctx))
	if err != nil || resp == nil || resp.Body == nil {
		cancel()
	} else {
		resp.Body = bodyWithCancel{resp.Body, cancel}
	}
	return resp, err
}

func CancelsARefusalToo(next http.RoundTripper, req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(req.Context())
	resp, err := next.RoundTrip(req.WithContext(ctx))
	if err != nil || resp.StatusCode != http.StatusOK {
		cancel() // want `is cancelled before the result.*earlycancel`
	} else {
		resp.Body = bodyWithCancel{resp.Body, cancel}
	}
	return resp, err
}
