package ignoreddone

// The context's error goes to a helper that ends the program, and so the loop.

import (
	"context"
	"log"
)

type shipLog interface {
	FatalOnError(error)
	WarnOnError(error)
}

func shipSegment(ctx context.Context, segments chan<- int) error {
	select {
	case segments <- 1:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func insist(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ShipOrDie(ctx context.Context, l shipLog, segments chan<- int) {
	for {
		l.FatalOnError(shipSegment(ctx, segments))
	}
}

func ShipAndInsist(ctx context.Context, segments chan<- int) {
	for {
		insist(shipSegment(ctx, segments))
	}
}

func ShipUntilUploadFails(ctx context.Context, l shipLog, segments chan<- int, upload func(context.Context) error) {
	for {
		_ = shipSegment(ctx, segments)
		l.FatalOnError(upload(ctx))
	}
}

func ShipAndWarn(ctx context.Context, l shipLog, segments chan<- int) {
	for {
		l.WarnOnError(shipSegment(ctx, segments)) // want `once ctx ends, the loop.*ignoreddone`
	}
}

func ShipAndInsistOnFlush(ctx context.Context, segments chan<- int, flush func() error) {
	for {
		_ = shipSegment(ctx, segments) // want `once ctx ends, the loop.*ignoreddone`
		insist(flush())
	}
}

func FlushAndInsist(ctx context.Context, flush func() error) {
	for { // want `never checks ctx.*uninterruptible`
		insist(flush())
	}
}
