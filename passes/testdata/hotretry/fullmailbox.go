package hotretry

// A rejection from a queue in another package is retried at once.

import (
	"errors"
	"time"

	"example.com/shapes/hotretry/lib"
)

func Push[T any](m lib.Mailbox[T], v T) {
	for {
		if err := m.Offer(v); !errors.Is(err, lib.ErrFull) { // want `tried again at once.*hotretry`
			return
		}
	}
}

func PushFixed[T any](m lib.Mailbox[T], v T) {
	for {
		if err := m.OfferFor(v, time.Second); !errors.Is(err, lib.ErrFull) {
			return
		}
	}
}
