package neverstarted

// Shutdown ends the worker while callers still wait for queued tasks.

type Desk struct {
	todo chan func()
	quit chan struct{}
}

func NewDesk() *Desk { return &Desk{make(chan func(), 16), make(chan struct{})} }

func (d *Desk) Close() { close(d.quit) }

func (d *Desk) Serve() {
	for {
		select {
		case f := <-d.todo:
			f()
		case <-d.quit:
			return
		}
	}
}

func (d *Desk) Do(f func() int) (n int, ok bool) {
	reply := make(chan int, 1)
	d.todo <- func() { reply <- f() }
	return <-reply, true // want `left in the queue.*neverstarted`
}

type DeskFixed struct {
	todo chan func()
	quit chan struct{}
}

func NewDeskFixed() *DeskFixed { return &DeskFixed{make(chan func()), make(chan struct{})} }

func (d *DeskFixed) Close() { close(d.quit) }

func (d *DeskFixed) Serve() {
	for {
		select {
		case f := <-d.todo:
			f()
		case <-d.quit:
			return
		}
	}
}

func (d *DeskFixed) Do(f func() int) (n int, ok bool) {
	reply := make(chan int, 1)
	select {
	case d.todo <- func() { reply <- f() }:
		return <-reply, true
	case <-d.quit:
		return 0, false
	}
}
