package uninterruptible

// A private helper only builds the command; how it is run is up to its callers.

import (
	"context"
	"os/exec"
)

type localeKey struct{}

func localCommand(ctx context.Context, name string) *exec.Cmd {
	cmd := exec.Command(name)
	if locale, ok := ctx.Value(localeKey{}).(string); ok {
		cmd.Env = append(cmd.Environ(), "LANG="+locale)
	}
	return cmd
}
