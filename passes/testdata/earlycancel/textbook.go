package earlycancel

// The deferred cancel ends the response body before the caller reads it.

import (
	"context"
	"io"
	"net/http"
	"time"
)

func Get(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(req.Context(), 5*time.Second)
	defer cancel() // want `before the result.*earlycancel`
	return http.DefaultClient.Do(req.WithContext(ctx))
}

func GetFixed(req *http.Request) ([]byte, error) {
	ctx, cancel := context.WithTimeout(req.Context(), 5*time.Second)
	defer cancel()
	resp, err := http.DefaultClient.Do(req.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body)
}
