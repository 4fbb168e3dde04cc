// Package toolkit serves tests: two of its three files import testing.
package toolkit

import (
	"testing"
	"time"
)

func Timed(t testing.TB, f func()) {
	start := time.Now()
	f()
	t.Log(time.Since(start))
}
