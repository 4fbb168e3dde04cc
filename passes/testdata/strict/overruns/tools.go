package overruns

// A tool that the code names is most often local, and better left to finish.

import (
	"context"
	"os/exec"
)

func RunsNamedTool(ctx context.Context, record func(context.Context) error) error {
	if err := exec.Command("sync").Run(); err != nil { // want `not given ctx.*uninterruptible`
		return err
	}
	return record(ctx)
}

func LooksUpNamedTool(ctx context.Context, record func(context.Context) error) error {
	path, err := exec.LookPath("sync")
	if err != nil {
		return err
	}
	if err := exec.Command(path).Run(); err != nil { // want `not given ctx.*uninterruptible`
		return err
	}
	return record(ctx)
}
