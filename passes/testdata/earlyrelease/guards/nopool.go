package guards

// An overflow runs the very work that a pool has refused.

import "golang.org/x/sync/errgroup"

type Kiln struct {
	group  errgroup.Group
	fire   func(string) error
	settle func(string)
}

func (k *Kiln) FireOrSettle(pot string) {
	if !k.group.TryGo(func() error { err := k.fire(pot); k.settle(pot); return err }) {
		k.settle(pot)
	}
}

func (k *Kiln) FireAnyway(pot string) {
	if !k.group.TryGo(func() error { err := k.fire(pot); k.settle(pot); return err }) {
		k.fire(pot) // want `is full.*earlyrelease`
	}
}

type Switchboard struct {
	calls, faults, notices chan []byte
	tally, show            func([]byte)
}

func (s *Switchboard) Run() {
	for {
		select {
		case call := <-s.calls:
			s.tally(call)
		case fault := <-s.faults:
			s.show(fault)
		case notice := <-s.notices:
			s.show(notice)
		}
	}
}

func (s *Switchboard) Note(call []byte) {
	select {
	case s.calls <- call:
	default:
		s.tally(call)
	}
}

type Sorter struct {
	letters chan []byte
	route   func([]byte)
}

func (s *Sorter) Run() {
	for letter := range s.letters {
		if len(letter) < 64 {
			s.route(letter)
		} else {
			go s.route(letter)
		}
	}
}

func (s *Sorter) Post(letter []byte) {
	select {
	case s.letters <- letter:
	default:
		go s.route(letter)
	}
}
