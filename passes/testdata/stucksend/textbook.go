package stucksend

// The result channel has no buffer, and the waiter can time out.

import (
	"errors"
	"time"
)

func Fetch(get func() string) (string, error) {
	ch := make(chan string)
	go func() { ch <- get() }() // want `receiver has left.*stucksend`
	select {
	case s := <-ch:
		return s, nil
	case <-time.After(time.Second):
		return "", errors.New("timeout")
	}
}

func FetchFixed(get func() string) (string, error) {
	ch := make(chan string, 1)
	go func() { ch <- get() }()
	select {
	case s := <-ch:
		return s, nil
	case <-time.After(time.Second):
		return "", errors.New("timeout")
	}
}
