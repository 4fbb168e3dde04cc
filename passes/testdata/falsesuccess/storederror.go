package falsesuccess

// The sender records why it stopped, and the reader does not look.

import "context"

type amountCursor struct {
	rows chan int
	err  error
}

func (c *amountCursor) produce(ctx context.Context, amounts []int) {
	defer close(c.rows)
	for _, a := range amounts {
		select {
		case c.rows <- a:
		case <-ctx.Done():
			c.err = ctx.Err()
			return
		}
	}
}

func Balance(ctx context.Context, amounts []int) (sum int, err error) {
	c := &amountCursor{rows: make(chan int)}
	go c.produce(ctx, amounts)
	for a := range c.rows {
		sum += a
	}
	return sum, nil // want `is also closed.*falsesuccess`
}

func BalanceFixed(ctx context.Context, amounts []int) (sum int, err error) {
	c := &amountCursor{rows: make(chan int)}
	go c.produce(ctx, amounts)
	for a := range c.rows {
		sum += a
	}
	return sum, c.err
}
