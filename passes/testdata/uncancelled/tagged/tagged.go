// Package tagged has a file under a build tag that is never set.
package tagged

import "context"

type Feed struct {
	ctx  context.Context
	halt context.CancelFunc
}

func OpenFeed(parent context.Context) *Feed {
	f := new(Feed)
	f.ctx, f.halt = context.WithCancel(parent)
	go func() { <-f.ctx.Done() }()
	return f
}

type Tail struct {
	ctx context.Context
	end context.CancelFunc
}

func OpenTail(parent context.Context) *Tail {
	t := new(Tail)
	t.ctx, t.end = context.WithCancel(parent) // want `uncancelled`
	go func() { <-t.ctx.Done() }()
	return t
}
