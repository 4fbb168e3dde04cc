package strict

// Contexts that seem lost, but whose owner, deferred function or caller sees to them.

import (
	"context"
	"sync/atomic"
	"time"
)

type Kiln struct {
	life    context.Context
	end     func()
	cold    bool
	paused  bool
	emptied atomic.Bool
	clay    chan int
}

func NewKiln(ctx context.Context) *Kiln {
	k := &Kiln{clay: make(chan int)}
	k.life, k.end = context.WithCancel(ctx)
	return k
}

func (k *Kiln) Close() {
	k.cold = true
	k.emptied.Store(true)
	k.end()
}

func (k *Kiln) Pause() { k.paused = true }

type firing struct{ end context.CancelFunc }

func (f *firing) End() { f.end() }

func (k *Kiln) FireUnlessCold(keep chan<- *firing) {
	f := &firing{}
	_, f.end = context.WithTimeout(k.life, time.Hour)
	if k.cold {
		return // want `^note.*not cancelled on this path.*uncancelled`
	}
	if k.emptied.Load() {
		return // want `^note.*not cancelled on this path.*uncancelled`
	}
	if k.paused {
		return // want `^warning.*not cancelled on this path.*uncancelled`
	}
	keep <- f
}

type Explainer interface {
	Explain(step string, cause error) error
	Refuse(step string) error
}

func OpenFiring(parent context.Context, e Explainer, check func(context.Context) (bool, error)) (_ *firing, err error) {
	ctx, cancel := context.WithCancel(parent)
	defer func() {
		if err != nil {
			cancel()
		}
	}()
	ok, err := check(ctx)
	if err != nil {
		return nil, e.Explain("check", err)
	}
	if !ok {
		return nil, e.Refuse("check") // want `^note.*not cancelled on this path.*uncancelled`
	}
	if parent.Value("dry") != nil {
		return nil, nil // want `^warning.*not cancelled on this path.*uncancelled`
	}
	return &firing{cancel}, nil
}

type glazeKey struct{}

func Glaze(ctx context.Context, coats <-chan string) context.Context {
	for coat := range coats {
		ctx = context.WithValue(ctx, glazeKey{}, coat) // want `^note.*each pass wraps.*uncancelled`
	}
	return ctx
}
