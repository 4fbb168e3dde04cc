package latewait

// Work is awaited under a lock that it needs.

import (
	"context"
	"sync"
	"time"
)

type Tally struct {
	mu     sync.RWMutex
	n      int
	cancel context.CancelFunc
	wg     sync.WaitGroup
}

func (t *Tally) Start(ctx context.Context, ticks <-chan int) {
	ctx, t.cancel = context.WithCancel(ctx)
	t.wg.Add(1)
	go t.count(ctx, ticks)
}

func (t *Tally) count(ctx context.Context, ticks <-chan int) {
	defer t.wg.Done()
	for {
		select {
		case <-ctx.Done():
			return
		case n := <-ticks:
			t.add(n)
		}
	}
}

func (t *Tally) add(n int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.n += n
}

func (t *Tally) Stop() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cancel()
	t.wg.Wait() // want `t.mu, which the work needs.*latewait`
	return t.n
}

func (t *Tally) StopAsReader() int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	t.halt() // want `which the work needs.*latewait`
	return t.n
}

func (t *Tally) StopFixed() int {
	t.halt()
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.n
}

func (t *Tally) StopOnReturn() {
	defer t.wg.Wait()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cancel()
}

func (t *Tally) halt() {
	t.cancel()
	t.wg.Wait()
}

type Spinner struct {
	sync.Mutex
	frame int
	quit  chan struct{}
}

func Spin(every time.Duration) *Spinner {
	s := &Spinner{quit: make(chan struct{})}
	go func() {
		for {
			select {
			case <-s.quit:
				return
			case <-time.After(every):
				s.Lock()
				s.frame++
				s.Unlock()
			}
		}
	}()
	return s
}

func (s *Spinner) Stop() {
	s.Lock()
	s.quit <- struct{}{} // want `which the work needs.*latewait`
	s.Unlock()
}

// A Gauge's worker only shares the lock, or takes it once it has answered.
type Gauge struct {
	mu         sync.RWMutex
	level      int
	quit, done chan struct{}
}

func NewGauge(show func(int)) *Gauge {
	g := &Gauge{quit: make(chan struct{}), done: make(chan struct{})}
	go func() {
		<-g.quit
		g.mu.RLock()
		show(g.level)
		g.mu.RUnlock()
		close(g.done)
		g.mu.Lock()
		g.level = 0
		g.mu.Unlock()
	}()
	return g
}

func (g *Gauge) Stop() {
	g.mu.RLock()
	defer g.mu.RUnlock()
	close(g.quit)
	<-g.done
}
