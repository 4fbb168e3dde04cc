package guards

import (
	"context"
	"sync"
)

// The start is in an inner loop, and the wait for it comes after both loops.
func WaitsAfterBothLoops(parent context.Context, rows [][]int, work func(context.Context, int) error) {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	var wg sync.WaitGroup
	for _, row := range rows {
		for _, cell := range row {
			wg.Go(func() { work(ctx, cell) })
		}
	}
	wg.Wait()
}
