package earlyrelease

// Work that finds the pool full runs all the same.

import (
	"time"

	"golang.org/x/sync/errgroup"
)

type Resizer struct {
	slots  chan struct{}
	jobs   chan func()
	images chan []byte
	resize func([]byte) error
}

func NewResizer(n int, resize func([]byte) error) *Resizer {
	r := &Resizer{make(chan struct{}, n), make(chan func(), n), make(chan []byte, n), resize}
	for range n {
		go func() {
			for image := range r.images {
				r.resize(image)
			}
		}()
	}
	return r
}

func (r *Resizer) Go(job func()) {
	select {
	case r.slots <- struct{}{}:
		go func() {
			defer func() { <-r.slots }()
			job()
		}()
	default:
		job() // want `when r.slots is full.*earlyrelease`
	}
}

func (r *Resizer) Submit(job func()) {
	select {
	case r.jobs <- job:
	case <-time.After(time.Second):
		go job() // want `when r.jobs is full.*earlyrelease`
	}
}

func (r *Resizer) Add(image []byte) {
	select {
	case r.images <- image:
	default:
		r.resize(image) // want `when r.images is full.*earlyrelease`
	}
}

func (r *Resizer) AddOrDrop(image []byte, dropped func(int)) {
	select {
	case r.images <- image:
	default:
		dropped(len(image))
	}
}

func (r *Resizer) SubmitOrRefuse(job func()) bool {
	select {
	case r.jobs <- job:
		return true
	default:
		return false
	}
}

func Offload(g *errgroup.Group, job func() error) error {
	if g.TryGo(job) {
		return nil
	}
	return job() // want `when g is full.*earlyrelease`
}

type Wire struct {
	frames         chan []byte
	write, recycle func([]byte)
}

func (w *Wire) Run() {
	for frame := range w.frames {
		w.write(frame)
		w.recycle(frame)
	}
}

func (w *Wire) SendOrRecycle(frame []byte) {
	select {
	case w.frames <- frame:
	default:
		w.recycle(frame)
	}
}

// A Recycler keeps idle goroutines for reuse, and limits nothing.
type Recycler struct{ idle chan func() }

func (r *Recycler) Go(job func()) {
	select {
	case r.idle <- job:
	default:
		go func() {
			job()
			for next := range r.idle {
				next()
			}
		}()
	}
}

type Meter interface{ Add(int) }

type Backlog struct {
	items chan []byte
	meter Meter
}

func (b *Backlog) Run(write func([]byte)) {
	for item := range b.items {
		b.meter.Add(-len(item))
		write(item)
	}
}

func (b *Backlog) Offer(item []byte) bool {
	b.meter.Add(len(item))
	select {
	case b.items <- item:
		return true
	default:
		b.meter.Add(-len(item))
		return false
	}
}

func (b *Backlog) Nudge(item []byte) {
	select {
	case b.items <- item:
		b.meter.Add(len(item))
	default:
		b.meter.Add(0)
	}
}
