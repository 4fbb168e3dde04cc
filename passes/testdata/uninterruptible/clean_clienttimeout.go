package uninterruptible

// The call has a timeout of its own.

import (
	"context"
	"log/slog"
	"net/http"
	"time"
)

var quick = &http.Client{Timeout: 2 * time.Second}

func Alive(ctx context.Context, url string) bool {
	resp, err := quick.Head(url)
	if err != nil {
		slog.InfoContext(ctx, "down", "url", url)
		return false
	}
	resp.Body.Close()
	return true
}
