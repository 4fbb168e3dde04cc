package fixes

import "context"

type Future struct{ result chan int }

func Start(compute func() int) *Future {
	f := &Future{result: make(chan int)}
	go func() { f.result <- compute() }() // want `receiver has left.*stucksend`
	return f
}

func (f *Future) Get(ctx context.Context) (int, error) {
	select {
	case n := <-f.result:
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
