package guards

import (
	"context"
	"time"
)

// The work leaves only when its input is closed, which is after the wait.
func ClosesInputOnReturn(ctx context.Context, word string, count func(context.Context, string) int) int {
	words, counts := make(chan string), make(chan int, 1)
	defer close(words)
	go func() {
		for word := range words {
			counts <- count(ctx, word)
		}
	}()
	words <- word
	select {
	case n := <-counts:
		return n
	case <-ctx.Done():
		return <-counts
	}
}

func MakesStoppedCallbackTimer(warn func()) *time.Timer {
	t := time.AfterFunc(time.Hour, warn)
	if !t.Stop() {
		<-t.C
	}
	return t
}

type order struct{ receipt chan error }

type Till struct {
	orders chan order
	ring   func() error
}

func OpenTill(ring func() error) *Till {
	t := &Till{orders: make(chan order), ring: ring}
	go func() {
		for o := range t.orders {
			o.receipt <- t.ring()
		}
	}()
	return t
}

// The one reply to the first order was taken before the expiry.
func (t *Till) OrdersAgainOnExpiry(ctx context.Context, paid <-chan struct{}) error {
	receipt := make(chan error)
	t.orders <- order{receipt}
	if err := <-receipt; err != nil {
		return err
	}
	select {
	case <-paid:
		return nil
	case <-ctx.Done():
		t.orders <- order{receipt}
		return <-receipt
	}
}
