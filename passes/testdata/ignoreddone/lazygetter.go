package ignoreddone

// A break on a channel that its getter makes on first use.

type Shift struct{ over chan struct{} }

func (s *Shift) Stopped() chan struct{} {
	if s.over == nil {
		s.over = make(chan struct{})
	}
	return s.over
}

func (s *Shift) End() { close(s.Stopped()) }

func (s *Shift) Work(orders <-chan int, fill func(int)) {
	for {
		select {
		case order := <-orders:
			fill(order)
		case <-s.Stopped(): // want `spins.*ignoreddone`
			break
		}
	}
}

func (s *Shift) WorkFixed(orders <-chan int, fill func(int)) {
	for {
		select {
		case order := <-orders:
			fill(order)
		case <-s.Stopped():
			return
		}
	}
}
