package sharedcancel

// The process that serves all callers is killed with the first one's context.

import (
	"context"
	"os/exec"
)

type Formatter struct {
	life   context.Context
	helper *exec.Cmd
}

func (f *Formatter) ensure(ctx context.Context) error {
	if f.helper != nil {
		return nil
	}
	cmd := exec.CommandContext(ctx, "formatd")
	if err := cmd.Start(); err != nil {
		return err
	}
	f.helper = cmd // want `kept here for later calls.*sharedcancel`
	return nil
}

func (f *Formatter) Prepare(ctx context.Context) error { return f.ensure(ctx) }

type FormatterFixed struct {
	life   context.Context
	helper *exec.Cmd
}

func (f *FormatterFixed) ensure(ctx context.Context) error {
	if f.helper != nil {
		return nil
	}
	cmd := exec.CommandContext(ctx, "formatd")
	if err := cmd.Start(); err != nil {
		return err
	}
	f.helper = cmd
	return nil
}

func (f *FormatterFixed) Prepare() error { return f.ensure(f.life) }
