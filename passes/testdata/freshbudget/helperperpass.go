package freshbudget

// A helper times each message, and the loop skips those that fail either of two tests.

import (
	"errors"
	"time"
)

type Transition struct{ Machine, State string }

func takeTransition(changes <-chan Transition, limit time.Duration) (Transition, error) {
	select {
	case t := <-changes:
		return t, nil
	case <-time.After(limit):
		return Transition{}, errors.New("timed out")
	}
}

func AwaitTransition(changes <-chan Transition, machine, state string, limit time.Duration) error {
	for {
		t, err := takeTransition(changes, limit) // want `every message that is skipped.*freshbudget`
		if err != nil {
			return err
		}
		if t.Machine == machine && t.State == state {
			return nil
		}
	}
}

func AwaitTransitionFixed(changes <-chan Transition, machine, state string, limit time.Duration) error {
	deadline := time.Now().Add(limit)
	for {
		t, err := takeTransition(changes, time.Until(deadline))
		if err != nil {
			return err
		}
		if t.Machine == machine && t.State == state {
			return nil
		}
	}
}
