package variants

import (
	"context"
	"sync"
)

// A wait for work under way ends by itself. A pause lasts until somebody lifts it.
type Kiln struct {
	changed        *sync.Cond
	firing, paused bool
	loading        int
}

func (k *Kiln) Fire(burn func()) {
	k.changed.L.Lock()
	k.firing = true
	k.changed.L.Unlock()
	burn()
	k.changed.L.Lock()
	k.firing = false
	k.changed.L.Unlock()
	k.changed.Broadcast()
}

func (k *Kiln) Pause() { k.paused = true }

func (k *Kiln) Resume() {
	k.paused = false
	k.changed.Broadcast()
}

func (k *Kiln) Open(ctx context.Context) {
	k.changed.L.Lock()
	defer k.changed.L.Unlock()
	for k.firing {
		k.changed.Wait()
	}
	for k.loading > 0 {
		k.changed.Wait()
	}
	for k.paused {
		k.changed.Wait() // want `k.changed.Wait cannot see ctx.*uninterruptible`
	}
}
