package wrong

import (
	"context"
	"time"
)

// Search gives a query one second.
func Search(ctx context.Context, query func(context.Context) string) (string, error) {
	limited, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	found := make(chan string, 1)
	go func() {
		found <- query(ctx) // ctx knows nothing of the limit
	}()
	select {
	case text := <-found:
		return text, nil
	case <-limited.Done():
		return "", limited.Err()
	}
}
