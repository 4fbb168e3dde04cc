package uncancelled

// The function waits for its own work, and keeps the cancel function only for an abort.

import (
	"context"
	"time"
)

type Errand struct{ abort context.CancelFunc }

func (e *Errand) Abort() { e.abort() }

func RunErrand(ctx context.Context, do func(context.Context) error) {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	e := new(Errand)
	e.abort = cancel // want `abort is called only to abort the work.*uncancelled`
	errands = append(errands, e)
	done := make(chan struct{})
	go func() {
		defer close(done)
		do(ctx)
	}()
	<-done
}

var errands []*Errand

type Vigil struct{ end context.CancelFunc }

func (v *Vigil) End() { v.end() }

func BeginVigil(ctx context.Context, watch func(context.Context) error) *Vigil {
	ctx, cancel := context.WithCancel(ctx)
	v := &Vigil{cancel}
	begun := make(chan struct{})
	go func() {
		close(begun)
		watch(ctx)
	}()
	<-begun
	return v
}
