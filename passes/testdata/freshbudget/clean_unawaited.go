package freshbudget

// Nobody waits for the work that is timed from Background.

import (
	"context"
	"time"
)

func Signup(ctx context.Context, create func(context.Context) error, welcome func(context.Context)) error {
	if err := create(ctx); err != nil {
		return err
	}
	go func() {
		later, cancel := context.WithTimeout(context.Background(), time.Minute)
		defer cancel()
		welcome(later)
	}()
	return nil
}
