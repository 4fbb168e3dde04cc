package stucksend

// A loop feeds a channel that a getter gives out.

import (
	"context"
	"time"
)

type Metronome struct{ beats chan int }

func NewMetronome(ctx context.Context, pace <-chan time.Time) *Metronome {
	m := &Metronome{beats: make(chan int)}
	go m.run(ctx, pace)
	return m
}

func (m *Metronome) Beats() <-chan int { return m.beats }

func (m *Metronome) run(ctx context.Context, pace <-chan time.Time) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-pace:
			m.beats <- 1 // want `consumer leaves.*stucksend`
		}
	}
}

type MetronomeFixed struct{ beats chan int }

func NewMetronomeFixed(ctx context.Context, pace <-chan time.Time) *MetronomeFixed {
	m := &MetronomeFixed{beats: make(chan int)}
	go m.run(ctx, pace)
	return m
}

func (m *MetronomeFixed) Beats() <-chan int { return m.beats }

func (m *MetronomeFixed) run(ctx context.Context, pace <-chan time.Time) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-pace:
			select {
			case m.beats <- 1:
			case <-ctx.Done():
			}
		}
	}
}
