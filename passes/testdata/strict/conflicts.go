package strict

// The loop tries again only after some errors, as a compare-and-swap does.

import (
	"context"
	"errors"
)

type Versioned interface {
	Update(context.Context, func(int) int) error
}

var ErrConflict = errors.New("conflict")

func CallbackSeesNewValue(ctx context.Context, v Versioned) error {
	increment := func(n int) int { return n + 1 }
	for {
		if err := v.Update(ctx, increment); !errors.Is(err, ErrConflict) { // want `tried again at once.*hotretry`
			return err
		}
	}
}

func RetriesOnlySomeErrors(ctx context.Context, send func(context.Context) error, isTemporary func(error) bool) error {
	for {
		if err := send(ctx); err == nil || !isTemporary(err) { // want `tried again at once.*hotretry`
			return err
		}
	}
}
