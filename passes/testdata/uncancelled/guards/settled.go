package guards

import (
	"context"
	"slices"
	"sync"
	"time"
)

type Probe struct{ cancel context.CancelFunc }

func (p *Probe) ExpiresSoon(run func(context.Context)) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	p.cancel = cancel
	go run(ctx)
}

type Ticket struct{ cancel context.CancelFunc }

func (t *Ticket) Abort() { t.cancel() }

type Desk struct{ mu sync.Mutex }

func (d *Desk) FillsCallersTicket(parent context.Context, t *Ticket, run func(context.Context)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	ctx, cancel := context.WithCancel(parent)
	t.cancel = cancel
	go run(ctx)
}

var (
	isPolling   bool
	stopPolling context.CancelFunc
	pollingMu   sync.Mutex
)

func GuardedByAnotherGlobal(parent context.Context, poll func(context.Context)) {
	pollingMu.Lock()
	defer pollingMu.Unlock()
	if isPolling {
		return
	}
	ctx, cancel := context.WithCancel(parent)
	isPolling, stopPolling = true, cancel
	go poll(ctx)
}

func StopPolling() {
	stopPolling()
	isPolling = false
}

type Player struct{ cancel context.CancelFunc }

func (p *Player) Pause() { p.cancel() }

func (p *Player) Skip() { p.cancel() }

func (p *Player) SenderCancelsOld(parent context.Context, tracks <-chan int, play func(context.Context)) {
	for range tracks {
		ctx, cancel := context.WithCancel(parent)
		p.cancel = cancel
		go play(ctx)
	}
}

type Call struct{ cancel context.CancelFunc }

func (c *Call) HangUp() { c.cancel() }

func (c *Call) AnswersOneRequest(parent context.Context, accepted chan<- bool, talk func(context.Context)) {
	ctx, cancel := context.WithCancel(parent)
	c.cancel = cancel
	go talk(ctx)
	accepted <- true
}

type Collectors struct{ closers []context.CancelFunc }

func (c *Collectors) ClosedThroughIterator(parent context.Context, collect func(context.Context)) {
	ctx, cancel := context.WithCancel(parent)
	c.closers = append(c.closers, cancel)
	go collect(ctx)
}

func (c *Collectors) Close() {
	for _, cancel := range slices.Backward(c.closers) {
		cancel()
	}
}

type Leases struct{ byName map[string]context.CancelFunc }

func (l *Leases) DroppedByHook(parent context.Context, newName func() string, run func(context.Context)) {
	ctx, cancel := context.WithCancel(parent)
	name := newName()
	l.byName[name] = cancel
	context.AfterFunc(ctx, func() { delete(l.byName, name) })
	go run(ctx)
}

func (l *Leases) Close() {
	for _, cancel := range l.byName {
		cancel()
	}
}

func ParentCancelsToo(parent context.Context, ready func() bool, run func(context.Context), done <-chan struct{}) {
	ctx, cancel := context.WithCancel(parent)
	go func() {
		if !ready() {
			return
		}
		defer cancel()
		run(ctx)
	}()
	<-done
	cancel()
}

func CancelsInNextPass(parent context.Context, updates <-chan int, run func(context.Context)) {
	var previous context.CancelFunc
	for range updates {
		ctx, cancel := context.WithCancel(parent)
		go run(ctx)
		if previous != nil {
			previous()
		}
		previous = cancel
	}
	if previous != nil {
		previous()
	}
}

type Feeds struct{ byName map[string]context.CancelFunc }

func (s *Feeds) AsksAboutTheName(parent context.Context, name string, reserve func(string), run func(context.Context)) {
	reserve(name)
	ctx, cancel := context.WithCancel(parent)
	s.byName[name] = cancel
	go run(ctx)
}

func (s *Feeds) register(parent context.Context, name string, run func(context.Context)) {
	ctx, cancel := context.WithCancel(parent)
	s.byName[name] = cancel
	go run(ctx)
}

func (s *Feeds) LeavesNamesToAHelper(parent context.Context, names map[string]func(context.Context)) {
	for name, run := range names {
		s.register(parent, name, run)
	}
}

func (s *Feeds) Close() {
	for _, cancel := range s.byName {
		cancel()
	}
}

type Job struct{ cancel context.CancelFunc }

func (j *Job) KeptAndHandedOn(parent context.Context, onClose func(context.CancelFunc), run func(context.Context)) {
	ctx, cancel := context.WithCancel(parent)
	j.cancel = cancel
	onClose(cancel)
	go run(ctx)
}
