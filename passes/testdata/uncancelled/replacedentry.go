package uncancelled

// A caller can give the same name twice.

import "context"

type KeyWatchers struct{ cancels map[string]context.CancelFunc }

func (w *KeyWatchers) Watch(parent context.Context, name string, follow func(context.Context)) {
	ctx, cancel := context.WithCancel(parent)
	w.cancels[name] = cancel // want `is replaced without.*uncancelled`
	go follow(ctx)
}

func (w *KeyWatchers) WatchFixed(parent context.Context, name string, follow func(context.Context)) {
	w.Unwatch(name)
	ctx, cancel := context.WithCancel(parent)
	w.cancels[name] = cancel
	go follow(ctx)
}

func (w *KeyWatchers) Unwatch(name string) {
	if cancel, ok := w.cancels[name]; ok {
		cancel()
		delete(w.cancels, name)
	}
}
