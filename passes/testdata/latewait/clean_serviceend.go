package latewait

// A service joins its loops at the end of its life.

import (
	"context"
	"log"
	"sync"
)

type Daemon struct{ wg sync.WaitGroup }

func (d *Daemon) Run(ctx context.Context, loops ...func(context.Context)) {
	for _, loop := range loops {
		d.wg.Go(func() { loop(ctx) })
	}
	<-ctx.Done()
	log.Print("shutting down")
	d.wg.Wait()
}
