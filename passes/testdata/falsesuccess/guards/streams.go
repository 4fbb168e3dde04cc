package guards

// A loop reads or collects errors until it is stopped, and stopping it is no failure.

import (
	"context"
	"errors"
	"io"
	"net"
)

func RelaysUntilEOF(ctx context.Context, next func() (string, error), emit func(string)) error {
	for {
		if ctx.Err() != nil {
			return nil
		}
		line, err := next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		emit(line)
	}
}

func CountsUntilClosed(ctx context.Context, serveOne func() error) (int, error) {
	for served := 0; ; served++ {
		if ctx.Err() != nil {
			return served, nil
		}
		err := serveOne()
		if errors.Is(err, net.ErrClosed) {
			return served, nil
		}
		if err != nil {
			return served, err
		}
	}
}

func KeptErrorFallsBackOnTheContext(ctx context.Context, results <-chan error, n int) error {
	var err error
	for range n {
		select {
		case err = <-results:
		case <-ctx.Done():
			if err == nil {
				err = ctx.Err()
			}
			return err
		}
	}
	return err
}

func ReportsTheLastFailureAtShutdown(ctx context.Context, failures <-chan error) error {
	var last error
	for {
		select {
		case last = <-failures:
		case <-ctx.Done():
			return last
		}
	}
}
