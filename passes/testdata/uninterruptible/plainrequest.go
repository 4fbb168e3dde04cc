package uninterruptible

// An HTTP call has neither the context nor a timeout.

import (
	"context"
	"net/http"
)

func Status(ctx context.Context, url string) (int, error) {
	resp, err := http.Get(url) // want `peer.*uninterruptible`
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()
	return resp.StatusCode, nil
}

func StatusFixed(ctx context.Context, url string) (int, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return 0, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()
	return resp.StatusCode, nil
}
