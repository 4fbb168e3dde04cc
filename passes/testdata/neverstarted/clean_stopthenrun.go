package neverstarted

// Whoever stops the timer runs its function.

import (
	"sync"
	"time"
)

type Delayer struct{ pending sync.WaitGroup }

type Delayed struct {
	timer *time.Timer
	run   func()
}

func (d *Delayer) After(delay time.Duration, action func()) *Delayed {
	d.pending.Add(1)
	run := func() {
		defer d.pending.Done()
		action()
	}
	return &Delayed{time.AfterFunc(delay, run), run}
}

func (d *Delayed) Now() {
	if d.timer.Stop() {
		d.run()
	}
}

func (d *Delayer) Wait() { d.pending.Wait() }
