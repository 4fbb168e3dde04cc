package earlyrelease

// The token measures starts per second, so a timer returns it.

import "time"

type Drip struct{ recent chan struct{} }

func NewDrip(perSecond int) *Drip { return &Drip{make(chan struct{}, perSecond)} }

func (d *Drip) Go(job func()) {
	d.recent <- struct{}{}
	time.AfterFunc(time.Second, func() { <-d.recent })
	go job()
}
