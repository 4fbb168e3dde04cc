package earlycancel

// The returned command is killed as soon as it has started.

import (
	"context"
	"os/exec"
	"time"
)

func Spawn(ctx context.Context, tool string) (func() error, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	defer cancel() // want `before the result.*earlycancel`
	cmd := exec.CommandContext(ctx, tool)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return cmd.Wait, nil
}

func SpawnFixed(ctx context.Context, tool string) (func() error, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	cmd := exec.CommandContext(ctx, tool)
	if err := cmd.Start(); err != nil {
		cancel()
		return nil, err
	}
	return func() error { defer cancel(); return cmd.Wait() }, nil
}
