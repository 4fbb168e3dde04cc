package ignoreddone

// A Done case sets a flag, which does not disable the case.

import "context"

func DrainsPending(ctx context.Context, finished <-chan int, pending int) {
	closing := false
	for !closing || pending > 0 {
		select {
		case <-ctx.Done(): // want `only sets a flag.*ignoreddone`
			closing = true
		case <-finished:
			pending--
		}
	}
}

func DrainsPendingFixed(ctx context.Context, finished <-chan int, pending int) {
	closing, done := false, ctx.Done()
	for !closing || pending > 0 {
		select {
		case <-done:
			closing, done = true, nil
		case <-finished:
			pending--
		}
	}
}

func AsksOnce(ctx context.Context, exited <-chan error, interrupt func()) error {
	asked := false
	for {
		select {
		case <-ctx.Done(): // want `only sets a flag.*ignoreddone`
			if !asked {
				asked = true
				interrupt()
			}
		case err := <-exited:
			return err
		}
	}
}

type Sink struct{ draining bool }

func (s *Sink) Run(ctx context.Context, in <-chan int, use func(int)) {
	for {
		select {
		case <-ctx.Done(): // want `spins.*ignoreddone`
			s.draining = true
		case n, ok := <-in:
			if !ok {
				return
			}
			if !s.draining {
				use(n)
			}
		}
	}
}

func (s *Sink) RunUntilFlag(ctx context.Context, in <-chan int, use func(int)) {
	for !s.draining {
		select {
		case <-ctx.Done():
			s.draining = true
		case n := <-in:
			use(n)
		}
	}
}

func LeavesSecondTime(ctx context.Context, in <-chan int, use func(int)) {
	seen := false
	for {
		select {
		case <-ctx.Done():
			if seen {
				return
			}
			seen = true
		case n := <-in:
			use(n)
		}
	}
}
