package ignoreddone_test

import (
	"context"
	"testing"

	"github.com/cancellint/cancellint/passes/ignoreddone/testdata/right"
	"github.com/cancellint/cancellint/passes/ignoreddone/testdata/wrong"
	"github.com/cancellint/cancellint/passes/internal/trial"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		cancelConsumer(wrong.Consume), cancelConsumer(right.Consume),
		"spins", "returns",
	)
}

// A watchedContext tells of each call of Done.
type watchedContext struct {
	context.Context
	asked func()
}

func (c watchedContext) Done() <-chan struct{} {
	c.asked()
	return c.Context.Done()
}

func cancelConsumer(consume func(context.Context, <-chan string, func(string))) trial.Trial {
	return func(t *testing.T) string {
		// A spin stops the fake clock, so it is ended by count.
		const spin = 1000
		jobs := make(chan string)
		passes := 0
		consume(watchedContext{trial.OneSecond(t), func() {
			if passes++; passes == spin {
				close(jobs)
			}
		}}, jobs, nil)
		if passes >= spin {
			return "spins"
		}
		return "returns"
	}
}
