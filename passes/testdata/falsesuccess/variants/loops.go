package variants

// A loop that has an end of its own is cut short.

import (
	"context"
	"encoding/json"
	"errors"
	"io"
)

func ReadsUntilEOF(ctx context.Context, dec *json.Decoder) ([]string, error) {
	var names []string
	for {
		select {
		case <-ctx.Done():
			return names, nil // want `partial result.*falsesuccess`
		default:
		}
		var name string
		if err := dec.Decode(&name); err == io.EOF {
			return names, nil
		} else if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
}

func MatchesEOF(ctx context.Context, next func() (string, error)) ([]string, error) {
	var names []string
	for {
		if ctx.Err() != nil {
			return names, nil // want `partial result.*falsesuccess`
		}
		name, err := next()
		if errors.Is(err, io.EOF) {
			return names, nil
		}
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
}

func ReturnsTheErrorOfAnEarlierPass(ctx context.Context, results <-chan error, n int) error {
	var err error
	for range n {
		select {
		case err = <-results:
			if err != nil {
				return err
			}
		case <-ctx.Done():
			return err // want `earlier error.*falsesuccess`
		}
	}
	return nil
}
