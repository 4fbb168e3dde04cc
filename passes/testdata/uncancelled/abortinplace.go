package uncancelled

// The function does the work itself, and only an interrupt cancels its context.

import "context"

type Shell struct{ interrupt context.CancelFunc }

func (s *Shell) Eval(ctx context.Context, lines []string, run func(context.Context, string) error) error {
	ctx, s.interrupt = context.WithCancel(ctx) // want `only to abort.*uncancelled`
	for _, line := range lines {
		if err := run(ctx, line); err != nil {
			return err
		}
	}
	return nil
}

func (s *Shell) Interrupt() { s.interrupt() }

type ShellFixed struct{ interrupt context.CancelFunc }

func (s *ShellFixed) Eval(ctx context.Context, lines []string, run func(context.Context, string) error) error {
	ctx, s.interrupt = context.WithCancel(ctx)
	defer s.interrupt()
	for _, line := range lines {
		if err := run(ctx, line); err != nil {
			return err
		}
	}
	return nil
}

func (s *ShellFixed) Interrupt() { s.interrupt() }
