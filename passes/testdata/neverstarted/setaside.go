package neverstarted

// A worker collects requests for its next batch, and stops.

import "errors"

var errClosedKitchen = errors.New("closed")

type order struct{ served chan error }

type Kitchen struct {
	orders chan order
	quit   chan struct{}
}

func NewKitchen(tick <-chan int) *Kitchen {
	k := &Kitchen{make(chan order), make(chan struct{})}
	go k.run(tick)
	return k
}

func (k *Kitchen) Close() { close(k.quit) }

func (k *Kitchen) Order() error {
	served := make(chan error, 1)
	select {
	case k.orders <- order{served}:
		return <-served
	case <-k.quit:
		return errClosedKitchen
	}
}

func (k *Kitchen) run(tick <-chan int) {
	var waiting []order
	for {
		select {
		case o := <-k.orders:
			waiting = append(waiting, o)
		case <-tick:
			for _, o := range waiting {
				o.served <- nil
			}
			waiting = nil
		case <-k.quit:
			return // want `requests that it has set aside.*neverstarted`
		}
	}
}

type Canteen struct {
	orders chan order
	quit   chan struct{}
}

func NewCanteen(tick <-chan int) *Canteen {
	k := &Canteen{make(chan order), make(chan struct{})}
	go k.run(tick)
	return k
}

func (k *Canteen) Close() { close(k.quit) }

func (k *Canteen) Order() error {
	served := make(chan error, 1)
	select {
	case k.orders <- order{served}:
		return <-served
	case <-k.quit:
		return errClosedKitchen
	}
}

func (k *Canteen) run(tick <-chan int) {
	var waiting []order
	for {
		select {
		case o := <-k.orders:
			waiting = append(waiting, o)
		case <-tick:
			for _, o := range waiting {
				o.served <- nil
			}
			waiting = nil
		case <-k.quit:
			for _, o := range waiting {
				o.served <- errClosedKitchen
			}
			return
		}
	}
}
