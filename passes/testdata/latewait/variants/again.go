package variants

import (
	"context"
	"log"
	"sync"
	"time"
)

// The wait after the expiry is for the same thing, reached in another way.

type Export interface {
	Finished() <-chan error
	AskToStop() error
	Stop() <-chan error
}

func FetchesChannelAgain(job Export, limit time.Duration) error {
	select {
	case err := <-job.Finished():
		return err
	case <-time.After(limit):
		refusal := job.AskToStop()
		if refusal != nil {
			log.Print(refusal)
		}
		return <-job.Finished() // want `request to stop may have failed.*latewait`
	}
}

// Another method's channel comes with a request of its own.
func FetchesChannelByStopping(job Export, limit time.Duration) error {
	select {
	case err := <-job.Finished():
		return err
	case <-time.After(limit):
		return <-job.Stop()
	}
}

type Printer struct{ pages sync.WaitGroup }

func (p *Printer) Print(page func()) { p.pages.Go(func() { page() }) }

func (p *Printer) RejoinsGroup(ctx context.Context) error {
	idle := make(chan struct{})
	go func() { p.pages.Wait(); close(idle) }()
	select {
	case <-idle:
	case <-ctx.Done():
		p.pages.Wait() // want `nothing has told.*latewait`
	}
	return ctx.Err()
}

type Scanner struct{ pages sync.WaitGroup }

func (s *Scanner) Scan(ctx context.Context, page func(context.Context)) {
	s.pages.Go(func() { page(ctx) })
}

// The members have a context, which may be the one that has ended.
func (s *Scanner) RejoinsGroupThatListens(ctx context.Context) error {
	idle := make(chan struct{})
	go func() { s.pages.Wait(); close(idle) }()
	select {
	case <-idle:
	case <-ctx.Done():
		s.pages.Wait()
	}
	return ctx.Err()
}
