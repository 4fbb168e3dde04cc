package neverstarted

// A permit goes with an item into a table, and comes back when the item is taken out.

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"golang.org/x/sync/semaphore"
)

type Passenger struct{ Ticket string }

type Ferry struct {
	mu    sync.Mutex
	room  *semaphore.Weighted
	seats []*Passenger
	check func(string) error
}

func (f *Ferry) Leave(seat int) {
	f.seats[seat] = nil
	f.room.Release(1)
}

func (f *Ferry) Board(ctx context.Context, p *Passenger) error {
	if err := f.room.Acquire(ctx, 1); err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	for i, taken := range f.seats {
		if taken == nil {
			if err := f.check(p.Ticket); err != nil {
				return err // want `f.room is never released.*neverstarted`
			}
			f.seats[i] = p
			return nil
		}
	}
	f.room.Release(1)
	return errors.New("no seat")
}

func (f *Ferry) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if f.room.Acquire(r.Context(), 1) != nil {
		return
	}
	f.mu.Lock()
	seated := false
	for i := range f.seats {
		if f.seats[i] != nil {
			continue
		}
		if err := f.check(r.URL.Path); err != nil {
			f.mu.Unlock()
			http.Error(w, err.Error(), http.StatusForbidden)
			return // want `f.room is never released.*neverstarted`
		}
		f.seats[i], seated = &Passenger{r.URL.Path}, true
		break
	}
	f.mu.Unlock()
	if !seated {
		http.Error(w, "no seat", http.StatusServiceUnavailable)
		return // the permit stands for a free seat
	}
	w.WriteHeader(http.StatusAccepted)
}

type Garage struct {
	bays   chan struct{}
	parked map[string]*Passenger
	check  func(string) error
}

func (g *Garage) Leave(plate string) {
	delete(g.parked, plate)
	<-g.bays
}

func (g *Garage) Park(p *Passenger) error {
	g.bays <- struct{}{}
	if err := g.check(p.Ticket); err != nil {
		return err // want `g.bays is never freed.*neverstarted`
	}
	g.parked[p.Ticket] = p
	return nil
}

func (g *Garage) ParkOrGiveBack(p *Passenger) error {
	g.bays <- struct{}{}
	if err := g.check(p.Ticket); err != nil {
		<-g.bays
		return err
	}
	g.parked[p.Ticket] = p
	return nil
}
