package stillinuse

// The output buffer is read while the command still writes it.

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"
)

func Lint(ctx context.Context, tool string) error {
	var out bytes.Buffer
	cmd := exec.CommandContext(ctx, tool)
	cmd.Stdout = &out
	done := make(chan error, 1)
	go func() { done <- cmd.Run() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return fmt.Errorf("%w: %s", ctx.Err(), out.String()) // want `buffer is used.*stillinuse`
	}
}

func LintFixed(ctx context.Context, tool string) error {
	var out bytes.Buffer
	cmd := exec.CommandContext(ctx, tool)
	cmd.Stdout = &out
	cmd.WaitDelay = time.Second
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%w: %s", errors.Join(err, ctx.Err()), out.String())
	}
	return nil
}
