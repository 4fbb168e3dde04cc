package guards

// The channel holds a state, and serves as its lock.

type Phase int

const (
	PhaseIdle Phase = iota
	PhaseRunning
	PhaseStopping
)

type Child struct{ phase chan Phase }

func (c *Child) StopsInBackground(terminate func()) {
	phase := <-c.phase
	if phase != PhaseRunning {
		c.phase <- phase
		return
	}
	go terminate()
	c.phase <- PhaseStopping
}
