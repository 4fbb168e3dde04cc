package uncancelled

// A parent made in the same function covers a grandchild on every exit.

import (
	"context"
	"time"
)

type stageKey struct{}

func Stages(ctx context.Context, stages []func(context.Context) error) error {
	root, cancel := context.WithCancel(ctx)
	defer cancel()
	for i, stage := range stages {
		child, _ := context.WithTimeout(context.WithValue(root, stageKey{}, i), time.Minute) // go vet is wrong: the parent is cancelled
		if err := stage(child); err != nil {
			return err
		}
	}
	return nil
}
