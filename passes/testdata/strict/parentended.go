package strict

// The owner is dropped only once its parent has ended.

import (
	"context"
	"sync/atomic"
)

type Moorings struct {
	life    context.Context
	closing atomic.Bool
	berths  []*berth
}

type berth struct{ leave context.CancelFunc }

func (m *Moorings) Admit(watch func(context.Context)) error {
	ctx, cancel := context.WithCancel(m.life)
	b := &berth{cancel}
	if m.closing.Load() || m.life.Err() != nil {
		return m.life.Err() // want `^note.*not cancelled on this path.*uncancelled`
	}
	m.berths = append(m.berths, b)
	go watch(ctx)
	return nil
}

func (m *Moorings) Close() {
	for _, b := range m.berths {
		b.leave()
	}
}
