package ignoreddone

// A break in the Done case leaves only the select.

import (
	"context"
	"fmt"
)

func Worker(ctx context.Context, jobs <-chan int) {
	for {
		select {
		case <-ctx.Done(): // want `spins.*ignoreddone`
			break
		case j := <-jobs:
			fmt.Println(j)
		}
	}
}

func WorkerFixed(ctx context.Context, jobs <-chan int) {
	for {
		select {
		case <-ctx.Done():
			return
		case j := <-jobs:
			fmt.Println(j)
		}
	}
}
