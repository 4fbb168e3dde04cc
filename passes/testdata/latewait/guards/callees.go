package guards

// The defect lies wholly in another package.

import (
	"context"

	"example.com/shapes/latewait/lib"
)

func CalleeOwesTheAnswer(ctx context.Context, votes <-chan string) string {
	return lib.Leader(ctx, votes)
}

func CalleeSharesTheTimer(acks []chan struct{}) { lib.Quorum(acks) }
