package neverstarted

// The callers are elsewhere, and the type gives them reason to stop it before it has started.

import (
	"context"
	"sync/atomic"
)

type Beacon struct {
	lit        atomic.Bool
	quit, done chan struct{}
}

func NewBeacon() *Beacon { return &Beacon{quit: make(chan struct{}), done: make(chan struct{})} }

func (b *Beacon) Start() {
	if b.lit.CompareAndSwap(false, true) {
		go func() { <-b.quit; close(b.done) }()
	}
}

func (b *Beacon) Stop() {
	close(b.quit)
	<-b.done // want `only the work that Start starts.*neverstarted`
}

func (b *Beacon) StopIfLit() {
	if b.lit.Load() {
		close(b.quit)
		<-b.done
	}
}

func (b *Beacon) Wait() { <-b.done }

type Component interface {
	Init()
	Run() error
	Close()
}

type indexer struct {
	ctx  context.Context
	stop context.CancelFunc
	done chan struct{}
}

func NewIndexer() Component { return new(indexer) }

func (x *indexer) Init() {
	x.ctx, x.stop = context.WithCancel(context.Background())
	x.done = make(chan struct{})
}

func (x *indexer) Run() error {
	go func() { <-x.ctx.Done(); close(x.done) }()
	return nil
}

func (x *indexer) Close() {
	x.stop()
	<-x.done // want `only the work that Run starts.*neverstarted`
}

// A Metronome asks its users to start it first.
type Metronome struct{ quit, done chan struct{} }

func NewMetronome() *Metronome { return &Metronome{make(chan struct{}), make(chan struct{})} }

func (m *Metronome) Start() error {
	go func() { <-m.quit; close(m.done) }()
	return nil
}

func (m *Metronome) Stop() {
	close(m.quit)
	<-m.done
}
