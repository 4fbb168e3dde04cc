package earlyrelease

// A permit is taken by receiving from a channel that its constructor has filled.

type Tuners struct{ free chan struct{} }

func NewTuners(n int) *Tuners {
	t := &Tuners{free: make(chan struct{}, n)}
	for range n {
		t.free <- struct{}{}
	}
	return t
}

type Taping struct {
	tuners       *Tuners
	quit, exited chan struct{}
}

func (t *Tuners) Tape(segment func()) *Taping {
	<-t.free
	r := &Taping{t, make(chan struct{}), make(chan struct{})}
	go func() {
		defer close(r.exited)
		for {
			select {
			case <-r.quit:
				return
			default:
				segment()
			}
		}
	}()
	return r
}

func (r *Taping) Stop() {
	close(r.quit)
	r.tuners.free <- struct{}{} // want `request to stop.*earlyrelease`
}

func (r *Taping) StopFixed() {
	close(r.quit)
	<-r.exited
	r.tuners.free <- struct{}{}
}
