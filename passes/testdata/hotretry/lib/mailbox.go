package lib

// A bounded mailbox with a refusing and a waiting send.

import (
	"errors"
	"time"
)

var ErrFull = errors.New("mailbox is full")

type Mailbox[T any] struct{ C chan T }

func (m Mailbox[T]) Offer(v T) error {
	select {
	case m.C <- v:
		return nil
	default:
		return ErrFull
	}
}

// OfferFor waits up to d for room.

func (m Mailbox[T]) OfferFor(v T, d time.Duration) error {
	select {
	case m.C <- v:
		return nil
	case <-time.After(d):
		return ErrFull
	}
}
