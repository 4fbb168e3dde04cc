package variants

// The function in the variable does work, and is no getter.

import (
	"context"
	"time"
)

var Reindex func(context.Context) error

func VariableCanFail(parent context.Context) error {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- Reindex(parent) }() // want `no such limit.*abandoned`
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func CallbackGivesAValue(parent context.Context, count func(context.Context) int) (int, error) {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	done := make(chan int, 1)
	go func() { done <- count(parent) }() // want `no such limit.*abandoned`
	select {
	case n := <-done:
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

var Score func(context.Context, string) int

func VariableTakesInput(parent context.Context, text string) (int, error) {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	done := make(chan int, 1)
	go func() { done <- Score(parent, text) }() // want `no such limit.*abandoned`
	select {
	case n := <-done:
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

type Store struct{ Count func(context.Context) int }

func (s *Store) FieldGivesAValue(parent context.Context) (int, error) {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	done := make(chan int, 1)
	go func() { done <- s.Count(parent) }() // want `no such limit.*abandoned`
	select {
	case n := <-done:
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
