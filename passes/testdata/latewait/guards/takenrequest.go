package guards

import "context"

type Surveyor struct {
	ctx      context.Context
	requests chan context.Context
	results  chan error
}

func NewSurveyor(ctx context.Context, survey func(context.Context) error) *Surveyor {
	s := &Surveyor{ctx: ctx, requests: make(chan context.Context), results: make(chan error)}
	go func() {
		for {
			select {
			case <-s.ctx.Done():
				return
			case one := <-s.requests:
				s.results <- survey(one)
			}
			if err := s.ctx.Err(); err != nil {
				return
			}
		}
	}()
	return s
}

// A request that was taken is always answered.
func (s *Surveyor) Once(ctx context.Context) error {
	one, cancel := context.WithCancel(ctx)
	defer cancel()
	select {
	case s.requests <- one:
	case <-ctx.Done():
		return ctx.Err()
	}
	select {
	case err := <-s.results:
		return err
	case <-s.ctx.Done():
		cancel()
		<-s.results
		return s.ctx.Err()
	}
}
