package wrong

import (
	"context"
	"time"
)

// Upload logs in and sends a file, all within an hour.
func Upload(ctx context.Context, login, send func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	if err := login(ctx); err != nil {
		return err // ctx lives on for the rest of the hour
	}
	defer cancel()
	return send(ctx)
}
