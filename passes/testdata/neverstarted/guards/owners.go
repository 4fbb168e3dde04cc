package guards

// The claim is given back out of sight, or nobody is left to miss it.

import (
	"context"
	"sync"
)

type Registry struct {
	mu     sync.Mutex
	byName map[string]func()
	cancel context.CancelFunc
}

func (r *Registry) EntryIsItsOwnRemoval(name string, check func() error) error {
	remove := func() { delete(r.byName, name) }
	r.byName[name] = remove
	if err := check(); err != nil {
		return err
	}
	go remove()
	return nil
}

func (r *Registry) FailureEndsTheRegistry(name string, job func() error) {
	r.byName[name] = nil
	go func() {
		if job() != nil {
			r.cancel()
			return
		}
		delete(r.byName, name)
	}()
}

type Crawl struct{ pending sync.WaitGroup }

func (c *Crawl) giveUp(tries int) {
	if tries > 0 {
		c.giveUp(tries - 1)
		return
	}
	c.pending.Done()
}

func (c *Crawl) GivenBackByRecursion(check func() error, visit func()) {
	c.pending.Add(1)
	if check() != nil {
		c.giveUp(3)
		return
	}
	go func() { defer c.pending.Done(); visit() }()
}

func CountForOtherWorkToo(n int, names []string, visit func(string)) {
	var wg sync.WaitGroup
	wg.Add(n)
	for _, name := range names {
		if name != "" {
			go func() { defer wg.Done(); visit(name) }()
		}
	}
	wg.Wait()
}

func InnerTaskHasItsOwnCount(wg *sync.WaitGroup, outer, inner func()) {
	wg.Add(1)
	go func() {
		defer wg.Done()
		outer()
		wg.Add(1)
		go func() { defer wg.Done(); inner() }()
	}()
}

func WorkersAreElsewhere(queue chan<- chan int) int {
	reply := make(chan int, 1)
	queue <- reply
	return <-reply
}
