package variants

// The select is in a part of the function, whose loop has another way out.

type Conveyor struct {
	halt  chan struct{}
	items chan int
}

func (c *Conveyor) Halt() { close(c.halt) }

func (c *Conveyor) moveOne(pack func(int)) {
	select {
	case <-c.halt: // want `spins.*ignoreddone`
	case item := <-c.items:
		pack(item)
	}
}

func (c *Conveyor) SpinsInPart(pack func(int), jams <-chan error) error {
	for {
		select {
		case err := <-jams:
			return err
		default:
		}
		c.moveOne(pack)
	}
}

func (c *Conveyor) tryMove(pack func(int)) bool {
	select {
	case <-c.halt:
		return false
	case item := <-c.items:
		pack(item)
		return true
	}
}

func (c *Conveyor) HeedsHelper(pack func(int), jams <-chan error) error {
	for c.tryMove(pack) {
		select {
		case err := <-jams:
			return err
		default:
		}
	}
	return nil
}
