package strict

// The process ends soon after a command's function returns.

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/spf13/cobra"
)

func CommandLeavesSender(cmd *cobra.Command, work func() error) error {
	done := make(chan error)
	go func() { done <- work() }() // want `its receiver has left.*stucksend`
	select {
	case err := <-done:
		return err
	case <-time.After(time.Minute):
		return errors.New("slow")
	}
}

func CommandLeavesWork(ctx context.Context, cmd *cobra.Command, work func(context.Context) error) error {
	done := make(chan error, 1)
	go func() { done <- work(ctx) }() // want `no such limit.*abandoned`
	select {
	case err := <-done:
		return err
	case <-time.After(time.Minute):
		return errors.New("slow")
	}
}

func CommandLeavesContext(parent context.Context, cmd *cobra.Command, work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(parent)
	if err := work(ctx); err != nil {
		return err // want `not cancelled on this path.*uncancelled`
	}
	cancel()
	return nil
}

func CommandLeavesFile(cmd *cobra.Command, prepare func() error) error {
	f, err := os.Open("input")
	if err != nil {
		return err
	}
	if err := prepare(); err != nil {
		return err // want `is never closed.*neverstarted`
	}
	go func() { defer f.Close(); io.Copy(io.Discard, f) }()
	return nil
}

func CommandCallsBlindly(ctx context.Context, cmd *cobra.Command) error {
	return exec.Command("make").Run() // want `is not given.*uninterruptible`
}

func CommandQuitsQuietly(ctx context.Context, cmd *cobra.Command, names []string, show func(string)) error {
	for _, name := range names {
		if ctx.Err() != nil {
			return nil // want `work left undone.*falsesuccess`
		}
		show(name)
	}
	return nil
}
