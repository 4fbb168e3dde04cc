package guards

import (
	"context"
	"sync"
	"time"
)

type Daemon struct {
	mu   sync.Mutex
	halt context.CancelFunc
}

func (d *Daemon) Halt() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.halt()
}

// A run that its caller joins is not a request that comes again.
func (d *Daemon) Run(ctx context.Context, running *sync.WaitGroup, serve func(context.Context) error) error {
	defer running.Done()
	d.mu.Lock()
	ctx, d.halt = context.WithCancel(ctx)
	d.mu.Unlock()
	return serve(ctx)
}

type Move struct{ Stage int }

func EachStageRunsOnce(ctx context.Context, m *Move, pack, carry func(context.Context) error) error {
	for {
		switch m.Stage {
		case 1:
			packing, cancel := context.WithTimeout(ctx, time.Minute)
			defer cancel()
			if err := pack(packing); err != nil {
				return err
			}
			m.Stage = 2
		default:
			return carry(ctx)
		}
	}
}
