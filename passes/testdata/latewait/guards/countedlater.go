package guards

// Work that counts its items only once it has the lock is not waited for while it wants the lock.

import "sync"

type Courier struct {
	mu      sync.Mutex
	parcels []string
	onRoad  sync.WaitGroup
}

func (c *Courier) load() []string {
	parcels := c.parcels
	if c.parcels = nil; len(parcels) > 0 {
		c.onRoad.Add(len(parcels))
	}
	return parcels
}

func (c *Courier) Drive(due <-chan struct{}, deliver func(string)) {
	for range due {
		c.mu.Lock()
		parcels := c.load()
		c.mu.Unlock()
		for _, parcel := range parcels {
			deliver(parcel)
			c.onRoad.Done()
		}
	}
}

func (c *Courier) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.onRoad.Wait()
}

type Depot struct {
	mu      sync.Mutex
	stored  int
	inbound chan string
	onRoad  sync.WaitGroup
}

func (d *Depot) Post(parcel string) {
	d.onRoad.Add(1)
	d.inbound <- parcel
}

func (d *Depot) Store() {
	for range d.inbound {
		d.mu.Lock()
		d.stored++
		d.mu.Unlock()
		d.onRoad.Done()
	}
}

func (d *Depot) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.onRoad.Wait() // want `which the work needs.*latewait`
}

// The lock only keeps a new count from overlapping the wait. The starter gives its own count back if no goroutine takes it.
type Ferry struct {
	mu       sync.Mutex
	crossing sync.WaitGroup
}

func (f *Ferry) Serve(calls <-chan bool, cross func()) {
	for fair := range calls {
		f.mu.Lock()
		f.crossing.Add(1)
		f.mu.Unlock()
		if fair {
			go func() { defer f.crossing.Done(); cross() }()
		}
		if !fair {
			f.crossing.Done()
		}
	}
}

func (f *Ferry) Moor() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.crossing.Wait()
}

// A pilot who comes with no ship is counted only on boarding one.
type Ship struct {
	mu     sync.Mutex
	pilots sync.WaitGroup
}

func Pilot(ship *Ship, hail func() *Ship, steer func()) {
	if ship != nil {
		defer ship.pilots.Done()
	}
	if other := hail(); other != nil {
		other.mu.Lock()
		other.pilots.Add(1)
		other.mu.Unlock()
		defer other.pilots.Done()
	}
	steer()
}

func (s *Ship) Dock() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pilots.Wait()
}
