package programs

import (
	"context"
	"sync"
	"time"

	"github.com/panjf2000/ants/v2"
)

func AntsRefusalIgnored(p *ants.Pool, jobs []func()) {
	var wg sync.WaitGroup
	for _, job := range jobs {
		wg.Add(1)
		_ = p.Submit(func() { // want `neverstarted`
			defer wg.Done()
			job()
		})
	}
	wg.Wait()
}

func AntsRefusalUndone(p *ants.Pool, jobs []func()) {
	var wg sync.WaitGroup
	for _, job := range jobs {
		wg.Add(1)
		if err := p.Submit(func() { defer wg.Done(); job() }); err != nil {
			wg.Done()
		}
	}
	wg.Wait()
}

func AntsDefaultPool(wg *sync.WaitGroup, job func()) error {
	wg.Add(1)
	return ants.Submit(func() { defer wg.Done(); job() }) // want `neverstarted`
}

func AntsMultiPool(p *ants.MultiPool, wg *sync.WaitGroup, job func()) error {
	wg.Add(1)
	return p.Submit(func() { defer wg.Done(); job() }) // want `neverstarted`
}

type AntsConverter struct {
	pool    *ants.PoolWithFunc
	running sync.WaitGroup
}

func (c *AntsConverter) Open(convert func(any)) (err error) {
	c.pool, err = ants.NewPoolWithFunc(8, func(file any) {
		defer c.running.Done()
		convert(file)
	}, ants.WithNonblocking(true))
	return err
}

func (c *AntsConverter) RefusalPassedOn(file string) error {
	c.running.Add(1)
	return c.pool.Invoke(file) // want `pool refuses the item.*neverstarted`
}

func (c *AntsConverter) RefusalUndone(file string) error {
	c.running.Add(1)
	err := c.pool.Invoke(file)
	if err != nil {
		c.running.Done()
	}
	return err
}

func AntsReleasedWithItsOwnLimit(ctx context.Context, p *ants.Pool, job func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if err := job(ctx); err != nil {
		return err
	}
	return p.ReleaseTimeout(time.Second)
}

// The first pool waits for room and is never released, so it refuses nothing.
type AntsPrinter struct {
	lasting, closing *ants.Pool
	running          sync.WaitGroup
}

func (p *AntsPrinter) Open() {
	p.lasting, _ = ants.NewPool(2)
	p.closing, _ = ants.NewPool(2)
}

func (p *AntsPrinter) Close() { p.closing.Release() }

func (p *AntsPrinter) NeverRefused(job func()) error {
	p.running.Add(1)
	return p.lasting.Submit(func() { defer p.running.Done(); job() })
}

func (p *AntsPrinter) RefusedOnceClosed(job func()) error {
	p.running.Add(1)
	return p.closing.Submit(func() { defer p.running.Done(); job() }) // want `neverstarted`
}
