package uncancelled

// Cancel functions join a list of closers that Close runs.

import "context"

type App struct{ closers []func() }

func (a *App) onClose(f func()) { a.closers = append(a.closers, f) }

func (a *App) Serve(ctx context.Context, service func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	a.onClose(cancel)
	go service(ctx)
}

func (a *App) Close() {
	for _, f := range a.closers {
		f()
	}
	a.closers = nil
}
