package programs

import (
	"context"
	"time"

	"github.com/gammazero/workerpool"
)

func WorkerpoolOutlivesContext(ctx context.Context, p *workerpool.WorkerPool, job func(context.Context)) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel() // want `earlycancel`
	p.Submit(func() { job(ctx) })
}

func WorkerpoolJoinsBeforeCancel(ctx context.Context, job func(context.Context)) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	p := workerpool.New(2)
	p.Submit(func() { job(ctx) })
	p.StopWait()
}
