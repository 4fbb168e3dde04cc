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
