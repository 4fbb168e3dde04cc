package variants

import (
	"context"
	"net/http"
	"time"
)

type Message struct {
	Ctx  context.Context
	Body string
}

func MessageKeepsTheParent(m Message, handle func(Message) error) error {
	ctx, cancel := context.WithTimeout(m.Ctx, time.Second)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- handle(m) }() // want `before the limit was set.*abandoned`
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func RequestKeepsTheParent(r *http.Request, serve func(*http.Request) error) error {
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- serve(r) }() // want `no such limit.*abandoned`
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
