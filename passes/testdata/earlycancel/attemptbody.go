package earlycancel

// The helper cancels the attempt's context before its caller reads the body.

import (
	"context"
	"io"
	"net/http"

	"example.com/shapes/earlycancel/lib"
)

func Manifest(ctx context.Context, c *http.Client, req *http.Request) ([]byte, error) {
	resp, err := lib.Attempt(ctx, func(ctx context.Context) (*http.Response, error) { // want `earlycancel`
		return c.Do(req.WithContext(ctx))
	})
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body)
}

func ManifestFixed(ctx context.Context, c *http.Client, req *http.Request) ([]byte, error) {
	return lib.Attempt(ctx, func(ctx context.Context) ([]byte, error) {
		resp, err := c.Do(req.WithContext(ctx))
		if err != nil {
			return nil, err
		}
		defer resp.Body.Close()
		return io.ReadAll(resp.Body)
	})
}
