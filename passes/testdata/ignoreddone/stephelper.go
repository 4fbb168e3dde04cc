package ignoreddone

// A step method returns the context's error, and its endless loop only logs it.

import (
	"context"
	"log"
)

type Sorter struct{ Belt <-chan string }

func (s *Sorter) step(ctx context.Context) error {
	select {
	case box := <-s.Belt:
		log.Print(box)
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *Sorter) Run(ctx context.Context) {
	for {
		if err := s.step(ctx); err != nil { // want `spins.*ignoreddone`
			log.Print(err)
		}
	}
}

type SorterFixed struct{ Belt <-chan string }

func (s *SorterFixed) step(ctx context.Context) error {
	select {
	case box := <-s.Belt:
		log.Print(box)
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *SorterFixed) Run(ctx context.Context) {
	for {
		if err := s.step(ctx); err != nil {
			log.Print(err)
			return
		}
	}
}
