package intests

import (
	"context"
	"io"
	"net/http"
	"testing"
)

// A test cancels by hand to see the read fail.
func readAfterCancel(t *testing.T, c *http.Client, req *http.Request) {
	ctx, cancel := context.WithCancel(t.Context())
	resp, err := c.Do(req.WithContext(ctx))
	cancel() // want `earlycancel`
	if err != nil {
		t.Fatal(err)
	}
	if _, err := io.ReadAll(resp.Body); err == nil {
		t.Error("no error")
	}
}
