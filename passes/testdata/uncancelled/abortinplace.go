package uncancelled

// The function does the work itself, and only an interrupt cancels its context.

import "context"

type Shell struct{ interrupt context.CancelFunc }

func (s *Shell) Eval(ctx context.Context, run func(context.Context) error) error {
	ctx, s.interrupt = context.WithCancel(ctx) // want `only to abort.*uncancelled`
	return run(ctx)
}

func (s *Shell) Interrupt() { s.interrupt() }

type ShellFixed struct{ interrupt context.CancelFunc }

func (s *ShellFixed) Eval(ctx context.Context, run func(context.Context) error) error {
	ctx, s.interrupt = context.WithCancel(ctx)
	defer s.interrupt()
	return run(ctx)
}

func (s *ShellFixed) Interrupt() { s.interrupt() }
