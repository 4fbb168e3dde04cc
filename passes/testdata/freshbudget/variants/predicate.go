package variants

import (
	"errors"
	"time"
)

// Asking the caller's predicate about a message is not progress.
func AwaitMatch(events <-chan string, matches func(string) bool) (string, error) {
	for {
		select {
		case event := <-events:
			if matches(event) {
				return event, nil
			}
		case <-time.After(time.Minute): // want `skipped.*freshbudget`
			return "", errors.New("no match")
		}
	}
}
