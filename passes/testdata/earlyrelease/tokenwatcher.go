package earlyrelease

// A watcher puts a token back into a prefilled channel when the context ends.

import "context"

type Dock struct{ berths chan int }

func NewDock() *Dock { d := &Dock{make(chan int, 1)}; d.berths <- 1; return d }

func (d *Dock) Unload(ctx context.Context, crane func(context.Context, int)) {
	berth := <-d.berths
	ctx, cancel := context.WithCancel(ctx)
	go func() { defer cancel(); crane(ctx, berth) }()
	go func() {
		<-ctx.Done()
		d.berths <- berth // want `by a watcher.*earlyrelease`
	}()
}

type DockFixed struct{ berths chan int }

func NewDockFixed() *DockFixed { d := &DockFixed{make(chan int, 1)}; d.berths <- 1; return d }

func (d *DockFixed) Unload(ctx context.Context, crane func(context.Context, int)) {
	berth := <-d.berths
	go func() { crane(ctx, berth); d.berths <- berth }()
}
