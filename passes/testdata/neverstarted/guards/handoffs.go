package guards

// What is taken is given back on the path that seems to keep it, or was never taken there.

import (
	"context"
	"io"
	"os"
	"sync"
	"time"
)

func SecondWayToStart(wg *sync.WaitGroup, queue chan<- func(), job func()) {
	wg.Add(1)
	launch(queue, func() {
		defer wg.Done()
		job()
	})
}

func launch(queue chan<- func(), task func()) {
	select {
	case queue <- task:
	default:
		go task()
	}
}

func CountMatchesTheConditions(n int, read, write func()) {
	var wg sync.WaitGroup
	wg.Add(n)
	if read != nil {
		go func() { defer wg.Done(); read() }()
	}
	if write != nil {
		go func() { defer wg.Done(); write() }()
	}
	wg.Wait()
}

func FailedOpenHoldsNothing(path string, parse func(io.Reader)) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	go func() {
		defer f.Close()
		parse(f)
	}()
	return nil
}

func UnseenCodeGetsTheGroup(wg *sync.WaitGroup, prepare func() error, abort func(*sync.WaitGroup), job func()) {
	wg.Add(1)
	if prepare() != nil {
		abort(wg)
		return
	}
	go func() { defer wg.Done(); job() }()
}

func GivesBackIfStopped(wg *sync.WaitGroup, job, meanwhile func()) {
	wg.Add(1)
	t := time.AfterFunc(time.Second, func() { defer wg.Done(); job() })
	meanwhile()
	if t.Stop() {
		wg.Done()
	}
}

func SameTestOnBothSides(wg *sync.WaitGroup, tracked bool, job func()) {
	if tracked {
		wg.Add(1)
	}
	go func() {
		job()
		if tracked {
			wg.Done()
		}
	}()
}

type Hooks struct{ byName map[string]func() }

func (h *Hooks) EntryRemovesItself(name string, check func() error) error {
	h.byName[name] = func() { delete(h.byName, name) }
	return check()
}

type Session struct {
	ctx   context.Context
	slots chan struct{}
}

// Once the session has ended, nobody waits for a slot.
func (s *Session) Run(ready <-chan struct{}, job func()) {
	select {
	case s.slots <- struct{}{}:
	case <-s.ctx.Done():
		return
	}
	go func() {
		select {
		case <-ready:
		case <-s.ctx.Done():
			return
		}
		job()
		<-s.slots
	}()
}
