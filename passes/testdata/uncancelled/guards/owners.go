package guards

// The cancel function is kept, and its owner calls it.

import (
	"context"
	"sync"
)

type Search struct {
	mu     sync.Mutex
	cancel context.CancelFunc
}

func (s *Search) Restart(ctx context.Context, query string, run func(context.Context, string)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cancel != nil {
		s.cancel()
	}
	ctx, s.cancel = context.WithCancel(ctx)
	go run(ctx, query)
}

func (s *Search) Close() { s.cancel() }

type Service struct {
	mu      sync.Mutex
	running bool
	cancel  context.CancelFunc
}

func (s *Service) Start(ctx context.Context, serve func(context.Context)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.running {
		return
	}
	s.running = true
	ctx, s.cancel = context.WithCancel(ctx)
	go serve(ctx)
}

func (s *Service) Close() { s.cancel() }

type Streams struct{ open map[int]context.CancelFunc }

func (s *Streams) Open(ctx context.Context, id int) context.Context {
	ctx, cancel := context.WithCancel(ctx)
	s.open[id] = cancel
	return ctx
}

func (s *Streams) Finish(id int) {
	s.open[id]()
	s.forget(id)
}

func (s *Streams) forget(id int) { delete(s.open, id) }

// Take makes its caller the owner.
func (s *Streams) Take(id int) context.CancelFunc {
	cancel := s.open[id]
	delete(s.open, id)
	return cancel
}

type Export struct {
	abort context.CancelFunc
	done  chan struct{}
}

func StartExport(ctx context.Context, write func(context.Context)) *Export {
	ctx, cancel := context.WithCancel(ctx)
	e := &Export{abort: cancel, done: make(chan struct{})}
	go func() {
		defer close(e.done)
		write(ctx)
	}()
	return e
}

func (e *Export) Abort() { e.abort() }

func (e *Export) Wait() {
	<-e.done
	e.abort()
}

// Other packages can call an exported field.
type Handle struct{ Cancel context.CancelFunc }

func NewHandle(ctx context.Context, job func(context.Context)) *Handle {
	ctx, cancel := context.WithCancel(ctx)
	go job(ctx)
	return &Handle{cancel}
}
