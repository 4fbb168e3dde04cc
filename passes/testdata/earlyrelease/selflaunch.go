package earlyrelease

// A function that starts itself gives back the count that it was started with.

import "sync/atomic"

type Climber struct {
	busy     atomic.Int32
	branches func(string) []string
}

func (c *Climber) Climb(from string, counted bool) {
	defer func() {
		if counted {
			c.busy.Add(-1)
		}
	}()
	for _, branch := range c.branches(from) {
		if c.busy.Load() < 8 {
			c.busy.Add(1)
			go c.Climb(branch, true)
		} else {
			c.Climb(branch, false)
		}
	}
}

func (c *Climber) ClimbUncounted(from string) {
	for _, branch := range c.branches(from) {
		if c.busy.Load() < 8 {
			c.busy.Add(1)
			go c.ClimbUncounted(branch)
			c.busy.Add(-1) // want `as soon as the goroutine has started.*earlyrelease`
		}
	}
}
