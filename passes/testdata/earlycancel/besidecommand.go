package earlycancel

// Work on a detached context with no time limit serves a command, and is stopped when that has run.

import (
	"context"
	"os/exec"
	"time"
)

func ShellThroughTunnel(ctx context.Context, tunnel func(context.Context) error, shell *exec.Cmd) error {
	open, shut := context.WithCancel(context.WithoutCancel(ctx))
	defer shut()
	go func() { _ = tunnel(open) }()
	return shell.Run()
}

func ShellWithAudit(ctx context.Context, audit func(context.Context) error, shell *exec.Cmd) error {
	late, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel() // want `only just handed off.*earlycancel`
	go func() { _ = audit(late) }()
	return shell.Run()
}
