package earlycancel

// The start-up timeout's cancel kills the process inside the object that is returned.

import (
	"context"
	"io"
	"os/exec"
	"time"
)

type Plugin struct {
	Cmd *exec.Cmd
	In  io.WriteCloser
}

func LaunchPlugin(ctx context.Context, path string) (*Plugin, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel() // want `earlycancel`
	cmd := exec.CommandContext(ctx, path)
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	return &Plugin{cmd, in}, cmd.Start()
}

func LaunchPluginFixed(ctx context.Context, path string) (*Plugin, error) {
	cmd := exec.CommandContext(ctx, path)
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	return &Plugin{cmd, in}, cmd.Start()
}
