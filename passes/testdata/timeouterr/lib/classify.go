package lib

import (
	"context"
	"errors"
	"time"
)

// Again tries once more after any failure but a cancellation.
func Again(try func() error) error {
	err := try()
	if errors.Is(err, context.Canceled) {
		return err
	}
	time.Sleep(time.Second)
	return try()
}

// AgainByComparison is Again with ==.
func AgainByComparison(try func() error) error {
	err := try()
	if err == context.Canceled {
		return err
	}
	time.Sleep(time.Second)
	return try()
}
