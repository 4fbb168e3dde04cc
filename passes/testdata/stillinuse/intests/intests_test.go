package intests

import "time"

// This panics in a test too, so it needs no -strict.
func closesUnderTheSender(job func() error) {
	done := make(chan error, 1)
	defer close(done) // want `is closed while.*stillinuse`
	go func() { done <- job() }()
	select {
	case <-done:
	case <-time.After(time.Second):
	}
}
