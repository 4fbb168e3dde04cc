// Package trial proves a rule's page by running its wrong and its right program.
package trial

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// A Trial runs one example and says what it saw.
type Trial func(*testing.T) string

// Prove puts both examples through the same events. The wrong one must see the harm, and the right one health.
func Prove(t *testing.T, wrong, right Trial, harm, health string) {
	t.Helper()
	if got := observe(t, wrong); got != harm {
		t.Errorf("wrong program: saw %q, want %q", got, harm)
	}
	if got := observe(t, right); got != health {
		t.Errorf("right program: saw %q, want %q", got, health)
	}
}

// Blocked is what is seen of a trial in which some goroutine can never finish.
const Blocked = "a goroutine blocks for ever"

// observe runs a trial on a fake clock. It returns what the trial saw, or
// Blocked if some goroutine can never finish.
func observe(t *testing.T, run Trial) (seen string) {
	defer func() {
		if r := recover(); r != nil {
			if !strings.HasPrefix(fmt.Sprint(r), "deadlock:") {
				panic(r)
			}
			seen = Blocked
		}
	}()
	saw := make(chan string, 1)
	synctest.Test(t, func(t *testing.T) {
		saw <- run(t)
		time.Sleep(24 * time.Hour) // lets work that is merely slow finish
	})
	return <-saw
}
