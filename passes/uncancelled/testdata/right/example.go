package right

import (
	"context"
	"time"
)

// Upload logs in and sends a file, all within an hour.
func Upload(ctx context.Context, login, send func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	defer cancel() // ahead of every return
	if err := login(ctx); err != nil {
		return err
	}
	return send(ctx)
}
