package uncancelled

// One helper registers the cancel function, and a deferred one drops it.

import "context"

type KillTable struct{ running map[int]context.CancelFunc }

func (t *KillTable) track(parent context.Context, id int) context.Context {
	ctx, cancel := context.WithCancel(parent)
	t.running[id] = cancel
	return ctx
}

func (t *KillTable) untrack(id int) {
	delete(t.running, id) // want `the entry leaves.*uncancelled`
}

func (t *KillTable) Kill(id int) { t.running[id]() }

func (t *KillTable) Execute(parent context.Context, id int, query func(context.Context) error) error {
	ctx := t.track(parent, id)
	defer t.untrack(id)
	return query(ctx)
}

func (t *KillTable) ExecuteFixed(parent context.Context, id int, query func(context.Context) error) error {
	ctx := t.track(parent, id)
	defer t.untrack(id)
	defer t.Kill(id)
	return query(ctx)
}
