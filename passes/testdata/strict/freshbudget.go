package strict

import (
	"context"
	"log"
	"time"
)

// A stage whose failure is only logged may be cleanup.
func OutcomeIgnored(ctx context.Context, notify func(context.Context) error) {
	own, cancel := context.WithTimeout(context.Background(), time.Second) // want `context.Background.*freshbudget`
	defer cancel()
	if err := notify(own); err != nil {
		log.Print(err)
	}
}
