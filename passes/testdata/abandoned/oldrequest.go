package abandoned

// The request was made before the limit was set.

import (
	"context"
	"net/http"
	"time"
)

func postAlert(req *http.Request) error {
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func Alert(parent context.Context, url string) error {
	req, err := http.NewRequestWithContext(parent, http.MethodPost, url, nil)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	sent := make(chan error, 1)
	go func() { sent <- postAlert(req) }() // want `no such limit.*abandoned`
	select {
	case err := <-sent:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func AlertFixed(parent context.Context, url string) error {
	req, err := http.NewRequestWithContext(parent, http.MethodPost, url, nil)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	sent := make(chan error, 1)
	go func() { sent <- postAlert(req.WithContext(ctx)) }()
	select {
	case err := <-sent:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
