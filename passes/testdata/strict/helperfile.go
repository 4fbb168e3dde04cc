package strict

import (
	"errors"
	"testing"
	"time"
)

// Several functions of this file take a test, so the others serve tests too.

func MustSettle(t *testing.T, settle func() error) {
	if err := SettlesSoon(settle); err != nil {
		t.Fatal(err)
	}
}

func MustNotSettle(t *testing.T, settle func() error) {
	if SettlesSoon(settle) == nil {
		t.Fatal("settled")
	}
}

func SkipUnlessSettled(t *testing.T, settle func() error) {
	if err := SettlesSoon(settle); err != nil {
		t.Skip(err)
	}
}

func SettlesSoon(settle func() error) error {
	settled := make(chan error)
	go func() { settled <- settle() }() // want `blocks for ever.*stucksend`
	select {
	case err := <-settled:
		return err
	case <-time.After(time.Second):
		return errors.New("not settled")
	}
}
