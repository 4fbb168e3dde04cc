package lib

import (
	"context"
	"os/exec"
)

func Git(args ...string) ([]byte, error) { return exec.Command("git", args...).Output() }

func GitContext(ctx context.Context, args ...string) ([]byte, error) {
	return exec.CommandContext(ctx, "git", args...).Output()
}
