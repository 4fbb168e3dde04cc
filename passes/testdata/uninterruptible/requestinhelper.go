package uninterruptible

// A helper is given the context, and builds its caller's request without it.

import (
	"context"
	"net/http"
)

func keysRequest(ctx context.Context, url string) (*http.Request, error) {
	return http.NewRequest(http.MethodGet, url+"/keys", nil) // want `not given ctx.*uninterruptible`
}

func Keys(ctx context.Context, url string) (*http.Response, error) {
	req, err := keysRequest(ctx, url)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req)
}

func keysRequestFixed(ctx context.Context, url string) (*http.Request, error) {
	return http.NewRequestWithContext(ctx, http.MethodGet, url+"/keys", nil)
}

func KeysFixed(ctx context.Context, url string) (*http.Response, error) {
	req, err := keysRequestFixed(ctx, url)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req)
}
