package guards

// A Done case singles out the deadline, and the missing reply does no harm.

import (
	"context"
	"errors"
	"time"
)

type Offer struct{ Cents int }

var errNoOffer = errors.New("no offer in time")

func OnlyADeadlineCanEndIt(offers <-chan *Offer) (int, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	var offer *Offer
	select {
	case offer = <-offers:
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return 0, errNoOffer
		}
	}
	return offer.Cents, nil
}

func BothEndsAreNamed(ctx context.Context, offers <-chan *Offer) (int, error) {
	var offer *Offer
	select {
	case offer = <-offers:
	case <-ctx.Done():
		switch err := ctx.Err(); {
		case errors.Is(err, context.DeadlineExceeded):
			return 0, errNoOffer
		case errors.Is(err, context.Canceled):
			return 0, err
		}
	}
	return offer.Cents, nil
}

func DeadlineMeansNoDiscount(ctx context.Context, discounts <-chan int, charge func(int) error) error {
	var discount int
	select {
	case discount = <-discounts:
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.Canceled) {
			return ctx.Err()
		}
	}
	return charge(discount)
}

func OnlyADeadlineGoesOn(ctx context.Context, discounts <-chan int, charge func(int) error) error {
	var discount int
	select {
	case discount = <-discounts:
	case <-ctx.Done():
		if !errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return ctx.Err()
		}
	}
	return charge(discount)
}

func ReplyIsAnErrorThatMayBeNil(ctx context.Context, failure error, failures <-chan error, report func(error)) error {
	select {
	case failure = <-failures:
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return errNoOffer
		}
	}
	if failure != nil {
		report(failure)
	}
	return ctx.Err()
}

func CancellationSkipsThePass(ctx context.Context, bids <-chan int, lots []string, settle func(int)) {
	last := 0
	for range lots {
		select {
		case last = <-bids:
		case <-ctx.Done():
			if errors.Is(ctx.Err(), context.DeadlineExceeded) {
				return
			}
			continue
		}
		settle(last)
	}
	settle(last)
}

func ReplyIsTestedFirst(ctx context.Context, offers <-chan *Offer) (int, error) {
	var offer *Offer
	select {
	case offer = <-offers:
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return 0, errNoOffer
		}
	}
	if offer == nil {
		return 0, context.Canceled
	}
	return offer.Cents, nil
}

func CancellationAsksElsewhere(ctx context.Context, offers <-chan *Offer, lastKnown func() *Offer) (int, error) {
	var offer *Offer
	select {
	case offer = <-offers:
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return 0, errNoOffer
		}
		offer = lastKnown()
	}
	return offer.Cents, nil
}

func CancellationTakesASpare(ctx context.Context, offers, spares <-chan *Offer) (int, error) {
	var offer *Offer
	select {
	case offer = <-offers:
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return 0, errNoOffer
		}
		select {
		case offer = <-spares:
		case <-time.After(time.Second):
			return 0, errNoOffer
		}
	}
	return offer.Cents, nil
}
