package variants

import (
	"context"
	"sync"
)

type Attic interface {
	Clutter() int
	Sweep()
}

type Caretaker struct {
	Attic    Attic
	sweeping sync.Mutex
	rounds   chan string
	undone   sync.WaitGroup
}

func (c *Caretaker) SweepSoon() {
	if !c.sweeping.TryLock() {
		return
	}
	go func() {
		if c.Attic.Clutter() < 3 {
			return // want `can end here before its cleanup.*neverstarted`
		}
		c.Attic.Sweep()
		c.sweeping.Unlock()
	}()
}

func StartsRounds(ctx context.Context, rooms []string, visit func(string)) *Caretaker {
	c := &Caretaker{rounds: make(chan string, len(rooms))}
	c.undone.Add(len(rooms))
	for _, room := range rooms {
		c.rounds <- room
	}
	go func() {
		for {
			select {
			case <-ctx.Done():
				return // want `items still queued.*neverstarted`
			case room := <-c.rounds:
				visit(room)
				c.undone.Done()
			}
		}
	}()
	return c
}

func (c *Caretaker) AwaitRounds() { c.undone.Wait() }
