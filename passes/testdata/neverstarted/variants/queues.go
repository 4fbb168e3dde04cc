package variants

import (
	"context"
	"sync"
)

type Mailer struct {
	pending sync.WaitGroup
	letters chan string
	quit    chan struct{}
}

func NewMailer(send func(string)) *Mailer {
	m := &Mailer{letters: make(chan string, 8), quit: make(chan struct{})}
	go func() {
		for {
			select {
			case letter := <-m.letters:
				send(letter)
				m.pending.Done()
			case <-m.quit:
				return // want `still queued.*neverstarted`
			}
		}
	}()
	return m
}

func (m *Mailer) Post(letter string) {
	m.pending.Add(1)
	m.letters <- letter
}

func (m *Mailer) Close() {
	close(m.quit)
	m.pending.Wait()
}

type Indexer struct {
	pending sync.WaitGroup
	paths   chan string
}

func (x *Indexer) Work(index func(string)) {
	for path := range x.paths {
		index(path)
		x.pending.Done()
	}
}

func (x *Indexer) Offer(path string) bool {
	x.pending.Add(1)
	select {
	case x.paths <- path:
		return true
	default:
		return false // want `never reaches zero.*neverstarted`
	}
}

type query struct {
	ctx   context.Context
	reply chan int
}

type Oracle struct{ queries chan query }

func NewOracle(think func() int) *Oracle {
	o := &Oracle{make(chan query, 8)}
	go func() {
		for q := range o.queries {
			if q.ctx.Err() != nil { // want `without answering.*neverstarted`
				continue
			}
			q.reply <- think()
		}
	}()
	return o
}

func (o *Oracle) Ask(ctx context.Context) int {
	reply := make(chan int, 1)
	o.queries <- query{ctx, reply}
	return <-reply
}

// Two callers of one stranded queue are two sites.
type Counter struct {
	reads chan chan int
	quit  chan struct{}
}

func NewCounter(count func() int) *Counter {
	c := &Counter{make(chan chan int, 8), make(chan struct{})}
	go func() {
		for {
			select {
			case reply := <-c.reads:
				reply <- count()
			case <-c.quit:
				return
			}
		}
	}()
	return c
}

func (c *Counter) Close() { close(c.quit) }

func (c *Counter) Value() int {
	reply := make(chan int, 1)
	c.reads <- reply
	return <-reply // want `left in the queue.*neverstarted`
}

func (c *Counter) IsZero() bool {
	reply := make(chan int, 1)
	c.reads <- reply
	return <-reply == 0 // want `left in the queue.*neverstarted`
}
