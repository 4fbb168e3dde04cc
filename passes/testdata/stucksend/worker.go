package stucksend

import (
	"context"
	"log"
)

// A worker's loop is left only when its owner's context ends, which is a shutdown.
type Tailer struct {
	ctx  context.Context
	next func() string
}

func (t *Tailer) Follow() {
	lines := make(chan string)
	go func() {
		for {
			lines <- t.next()
		}
	}()
	for {
		select {
		case <-t.ctx.Done():
			return
		case line := <-lines:
			log.Print(line)
		}
	}
}

func (t *Tailer) FollowToEnd() string {
	lines := make(chan string)
	go func() {
		lines <- t.next() // want `the send on lines blocks for ever.*stucksend`
	}()
	select {
	case <-t.ctx.Done():
		return ""
	case line := <-lines:
		return line
	}
}
