package stucksend

// A generic future keeps an unbuffered channel in a field.

import "context"

type Later[T any] struct{ out chan T }

func Start[T any](f func() T) *Later[T] {
	l := &Later[T]{make(chan T)}
	go func() { l.out <- f() }() // want `receiver has left.*stucksend`
	return l
}

func (l *Later[T]) Await(ctx context.Context) (v T, err error) {
	select {
	case v = <-l.out:
	case <-ctx.Done():
		err = ctx.Err()
	}
	return v, err
}

type LaterFixed[T any] struct{ out chan T }

func StartFixed[T any](f func() T) *LaterFixed[T] {
	l := &LaterFixed[T]{make(chan T, 1)}
	go func() { l.out <- f() }()
	return l
}

func (l *LaterFixed[T]) Await(ctx context.Context) (v T, err error) {
	select {
	case v = <-l.out:
	case <-ctx.Done():
		err = ctx.Err()
	}
	return v, err
}
