package uninterruptible

// A helper makes the pauses, and only the attempts know the context.

import (
	"context"
	"errors"
	"time"
)

func keepTrying(times int, pause time.Duration, try func() error) (err error) {
	for range times {
		if err = try(); err == nil {
			return nil
		}
		time.Sleep(pause)
	}
	return err
}

func PrintPatiently(ctx context.Context, p Printer) error {
	return keepTrying(10, 3*time.Second, func() error { return p.Print(ctx, "page") }) // want `keepTrying is not given ctx.*uninterruptible`
}

func PrintBriefly(ctx context.Context, p Printer) error {
	return keepTrying(3, 10*time.Millisecond, func() error { return p.Print(ctx, "page") })
}

var errJammed = errors.New("jammed")

func whileJammed(try func() error) error {
	for {
		if err := try(); !errors.Is(err, errJammed) {
			return err
		}
		time.Sleep(3 * time.Second)
	}
}

func PrintPastJams(ctx context.Context, p Printer) error {
	return whileJammed(func() error { return p.Print(ctx, "page") })
}
