package strict

import (
	"errors"
	"testing"
	"time"
)

// A private function serves tests if only functions that take a test use it.

func MustSettle(t *testing.T, settle func() error) {
	if err := settlesSoon(settle); err != nil {
		t.Fatal(err)
	}
}

func MustNotSettle(t *testing.T, settle func() error) {
	if settlesSoon(settle) == nil {
		t.Fatal("settled")
	}
}

func SkipUnlessSettled(t *testing.T, settle func() error) {
	if err := settlesSoon(settle); err != nil {
		t.Skip(err)
	}
}

func settlesSoon(settle func() error) error {
	settled := make(chan error)
	go func() { settled <- settle() }() // want `blocks for ever.*stucksend`
	select {
	case err := <-settled:
		return err
	case <-time.After(time.Second):
		return errors.New("not settled")
	}
}
