package sharedcancel

// The entries are kept behind an interface.

import (
	"context"
	"log"
	"sync"

	"golang.org/x/sync/singleflight"
)

type plan struct {
	ready sync.WaitGroup
	text  string
	err   error
}

type Planner struct {
	Plans interface {
		Claim(query string) (p *plan, isTaken bool)
	}
	Compile func(context.Context, string) (string, error)
	Touch   func(context.Context, string) error
	group   singleflight.Group
}

func (pl *Planner) Plan(ctx context.Context, query string) (string, error) {
	p, isTaken := pl.Plans.Claim(query)
	if isTaken {
		p.ready.Wait()
		return p.text, p.err
	}
	text, err := pl.Compile(ctx, query) // want `fails everyone who joined.*sharedcancel`
	p.text, p.err = text, err
	p.ready.Done()
	return text, err
}

func (pl *Planner) PlanDetached(ctx context.Context, query string) (string, error) {
	p, isTaken := pl.Plans.Claim(query)
	if isTaken {
		p.ready.Wait()
		return p.text, p.err
	}
	text, err := pl.Compile(context.WithoutCancel(ctx), query)
	p.text, p.err = text, err
	p.ready.Done()
	return text, err
}

// Only the call whose failure reaches the others is reported.
func (pl *Planner) PlanAndTouch(ctx context.Context, query string) (any, error) {
	text, err, _ := pl.group.Do(query, func() (any, error) {
		if err := pl.Touch(ctx, query); err != nil {
			log.Print(err)
		}
		return pl.Compile(ctx, query) // want `fails everyone who joined.*sharedcancel`
	})
	return text, err
}

type planShelf interface {
	Get(string) any
	Put(string, any)
}

func PlanOnShelf(ctx context.Context, shelf planShelf, query string, compile func(context.Context) error) error {
	if p, ok := shelf.Get(query).(*plan); ok {
		p.ready.Wait()
		return p.err
	}
	p := new(plan)
	p.ready.Add(1)
	shelf.Put(query, p)
	p.err = compile(ctx) // want `fails everyone who joined.*sharedcancel`
	p.ready.Done()
	return p.err
}
