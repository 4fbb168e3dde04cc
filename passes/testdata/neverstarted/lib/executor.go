package lib

import "context"

type queuedTask struct {
	ctx context.Context
	run func()
}

// An Executor skips a task whose context has ended.
type Executor struct{ tasks chan queuedTask }

func NewExecutor() *Executor {
	e := &Executor{tasks: make(chan queuedTask, 8)}
	go e.work()
	return e
}

func (e *Executor) Run(ctx context.Context, run func()) { e.tasks <- queuedTask{ctx, run} } // want `does not watch ctx.*uninterruptible`

func (e *Executor) work() {
	for t := range e.tasks {
		if t.ctx.Err() != nil {
			continue
		}
		t.run()
	}
}
