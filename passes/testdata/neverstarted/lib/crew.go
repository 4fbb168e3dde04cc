package lib

// A home-made launcher that refuses tasks when it is busy.

import "errors"

var ErrBusy = errors.New("crew is busy")

type Crew struct{ hands chan struct{} }

func NewCrew(n int) *Crew { return &Crew{make(chan struct{}, n)} }

// Offer reports whether it started task.

func (c *Crew) Offer(task func()) bool {
	select {
	case c.hands <- struct{}{}:
		go func() { defer func() { <-c.hands }(); task() }()
		return true
	default:
		return false
	}
}

// Assign is Offer with an error for a refusal.

func (c *Crew) Assign(task func()) error {
	if !c.Offer(task) {
		return ErrBusy
	}
	return nil
}
