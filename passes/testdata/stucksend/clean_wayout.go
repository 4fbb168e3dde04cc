package stucksend

// The unbuffered send is in a select that the waiter's exit ends.

import (
	"errors"
	"time"
)

func Peek(read func() int) (int, error) {
	out, gone := make(chan int), make(chan struct{})
	defer close(gone)
	go func() {
		select {
		case out <- read():
		case <-gone:
		}
	}()
	select {
	case v := <-out:
		return v, nil
	case <-time.After(time.Second):
		return 0, errors.New("no reading")
	}
}
