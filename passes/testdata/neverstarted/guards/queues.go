package guards

// Nothing is lost with an item that the queue refuses or the worker passes over.

type Flusher struct {
	dirty map[string]bool
	wake  chan struct{}
}

func NewFlusher(flush func(string)) *Flusher {
	f := &Flusher{map[string]bool{}, make(chan struct{}, 1)}
	go func() {
		for range f.wake {
			for key := range f.dirty {
				flush(key)
				delete(f.dirty, key)
			}
		}
	}()
	return f
}

func (f *Flusher) SendOnlyNudges(key string) {
	f.dirty[key] = true
	select {
	case f.wake <- struct{}{}:
	default:
	}
}

type Tracker struct{ live map[string]bool }

func (t *Tracker) DeletedOnlyWhenStale(key string, events <-chan string, check func() error) error {
	t.live[key] = true
	if err := check(); err != nil {
		return err
	}
	go func() {
		for event := range events {
			if event == "stale" {
				delete(t.live, key)
			}
		}
	}()
	return nil
}

type request struct{ reply chan error }

type Retrier struct{ queue chan request }

func NewRetrier(try func() error) *Retrier {
	r := &Retrier{make(chan request, 8)}
	go func() {
		for req := range r.queue {
			if try() != nil {
				r.queue <- req
				continue
			}
			req.reply <- nil
		}
	}()
	return r
}

func (r *Retrier) Requeued() error {
	reply := make(chan error, 1)
	r.queue <- request{reply}
	return <-reply
}

type Meter struct{ calls map[string]int }

func (m *Meter) Note(name string)  { m.calls[name] = 1 }
func (m *Meter) Enter(name string) { m.Note(name) }

func (m *Meter) TouchedDeepInACallee(name string, check func() error, job func()) error {
	m.Enter(name)
	if err := check(); err != nil {
		return err
	}
	go func() { defer delete(m.calls, name); job() }()
	return nil
}
