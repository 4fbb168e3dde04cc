package intests

import (
	"testing"
	"time"
)

// This hangs a test too, so it needs no -strict.
func eventually(t *testing.T, ticks *time.Ticker, holds func() bool) {
	for !holds() {
		select {
		case <-ticks.C:
		case <-time.After(time.Minute): // want `every tick.*freshbudget`
			t.Fatal("timed out")
		}
	}
}
