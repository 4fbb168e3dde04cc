package neverstarted_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/cancellint/cancellint/passes/internal/trial"
	"github.com/cancellint/cancellint/passes/neverstarted/testdata/right"
	"github.com/cancellint/cancellint/passes/neverstarted/testdata/wrong"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		overfillQueue(wrong.RunAll), overfillQueue(right.RunAll),
		trial.Blocked, "1 ran, 1 refused",
	)
}

func overfillQueue(runAll func(chan<- func(), []func()) int) trial.Trial {
	return func(*testing.T) string {
		queue := make(chan func(), 1)
		time.AfterFunc(time.Second, func() { (<-queue)() })
		ran := 0
		job := func() { ran++ }
		refused := runAll(queue, []func(){job, job})
		return fmt.Sprintf("%d ran, %d refused", ran, refused)
	}
}
