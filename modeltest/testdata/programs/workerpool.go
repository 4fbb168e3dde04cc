package programs

import (
	"context"
	"sync"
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

func WorkerpoolRefusalIgnored(p *workerpool.WorkerPool, wg *sync.WaitGroup, job func()) error {
	wg.Add(1)
	return p.Do(func() { defer wg.Done(); job() }) // want `neverstarted`
}
