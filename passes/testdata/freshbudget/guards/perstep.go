package guards

import (
	"errors"
	"time"
)

// Each of a fixed number of steps has a limit of its own.
func LimitsEachBeat(beats <-chan time.Time) error {
	for range 3 {
		select {
		case <-beats:
		case <-time.After(time.Minute):
			return errors.New("the clock has stopped")
		}
	}
	return nil
}

func pushNextChange(due *time.Ticker, changed <-chan string, push func(string) error) error {
	select {
	case <-due.C:
		return nil
	case name := <-changed:
		return push(name)
	case <-time.After(time.Minute):
		return errors.New("the clock has stopped")
	}
}

// The callee does work of its own, and its timeout is for one round of that.
func CalleeLimitsItsOwnRound(due *time.Ticker, changed <-chan string, push func(string) error) error {
	for {
		if err := pushNextChange(due, changed, push); err != nil {
			return err
		}
	}
}
