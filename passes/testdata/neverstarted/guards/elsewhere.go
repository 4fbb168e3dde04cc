package guards

import (
	"bytes"
	"context"
	"log"
	"os"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

func LocalSemaphoreDies(ctx context.Context, prepare func() error, work func()) error {
	sem := semaphore.NewWeighted(1)
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	if err := prepare(); err != nil {
		return err
	}
	go func() { defer sem.Release(1); work() }()
	return nil
}

type Launcher struct{ running sync.WaitGroup }

func (l *Launcher) launch(prepare func() error, work func()) error {
	l.running.Add(1)
	if err := prepare(); err != nil {
		return err
	}
	go func() { defer l.running.Done(); work() }()
	return nil
}

func (l *Launcher) CallerMakesUp(prepare func() error, work func()) {
	if l.launch(prepare, work) != nil {
		l.running.Done()
	}
}

type Reservations struct{ sem *semaphore.Weighted }

func (r *Reservations) HoldsUntilFinish(ctx context.Context, manual bool, work func()) error {
	if err := r.sem.Acquire(ctx, 1); err != nil {
		return err
	}
	if manual {
		return nil
	}
	go func() { defer r.sem.Release(1); work() }()
	return nil
}

func (r *Reservations) Finish() { r.sem.Release(1) }

func SenderPassesPermitOn(ctx context.Context, sem *semaphore.Weighted, granted chan<- struct{}) {
	if !sem.TryAcquire(1) {
		return
	}
	go func() {
		select {
		case granted <- struct{}{}:
			return
		case <-ctx.Done():
		}
		sem.Release(1)
	}()
}

type Offers struct{ open sync.Map }

func (o *Offers) DropsUnclaimedEntry(id string, claimed <-chan struct{}) {
	o.open.Store(id, true)
	go func() {
		select {
		case <-claimed:
			return
		case <-time.After(time.Minute):
		}
		o.open.Delete(id)
	}()
}

func RefusalWaitsForSomethingElse(g *errgroup.Group, retry <-chan struct{}, work func() int) int {
	reply := make(chan int, 1)
	if !g.TryGo(func() error { reply <- work(); return nil }) {
		<-retry
	}
	return <-reply
}

func HookIsStoppedAndUndone(ctx context.Context, wg *sync.WaitGroup, work func()) {
	wg.Add(1)
	stop := context.AfterFunc(ctx, wg.Done)
	work()
	if stop() {
		wg.Done()
	}
}

func ClosesOnlyOnFailure(name string, adopt func(string) error) error {
	f, err := os.Create(name)
	if err != nil {
		return err
	}
	go func() {
		err := adopt(name)
		if err == nil {
			return
		}
		defer f.Close()
		log.Print(err)
	}()
	return nil
}

type Buffers struct{ free chan *bytes.Buffer }

func (b *Buffers) PoolIsClosed(ctx context.Context, work func(*bytes.Buffer)) {
	select {
	case <-ctx.Done():
	case buf, ok := <-b.free:
		if !ok {
			return
		}
		go func() { work(buf); b.free <- buf }()
	}
}
