package lib

// A home-made future that settles on a result or on its timeout.

import (
	"context"
	"sync"
	"time"
)

type Promise struct {
	once sync.Once
	done chan struct{}
	err  error
}

func Spawn(limit time.Duration, f func() error) *Promise {
	p := &Promise{done: make(chan struct{})}
	t := time.AfterFunc(limit, func() { p.settle(context.DeadlineExceeded) })
	go func() { defer t.Stop(); p.settle(f()) }()
	return p
}

func (p *Promise) settle(err error) { p.once.Do(func() { p.err = err; close(p.done) }) }

// Finally calls f once the promise has settled.

func (p *Promise) Finally(f func(error)) { go func() { <-p.done; f(p.err) }() }
