package latewait

// Stop only sets a flag, which a stage that is blocked in a send never reads.

import (
	"context"
	"log"

	"example.com/shapes/latewait/lib"
)

func PrintStage(ctx context.Context, next func() int) error {
	s := lib.StartStage(next)
	for {
		select {
		case n := <-s.Out:
			log.Print(n)
		case <-ctx.Done():
			s.Stop()
			s.Join() // want `blocked sending.*latewait`
			return ctx.Err()
		}
	}
}

func PrintStageFixed(ctx context.Context, next func() int) error {
	s := lib.StartStage(next)
	for {
		select {
		case n := <-s.Out:
			log.Print(n)
		case <-ctx.Done():
			s.Stop()
			for range s.Out {
			}
			s.Join()
			return ctx.Err()
		}
	}
}
