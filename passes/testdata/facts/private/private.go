// Package private exports nothing, so it has no fact.
package private

func stop(done chan struct{}) { close(done) }
