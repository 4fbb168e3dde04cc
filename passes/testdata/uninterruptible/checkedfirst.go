package uninterruptible

// The context is a field, which the method checks and then leaves out.

import (
	"context"
	"os/exec"
)

type WorkingCopy struct{ Job context.Context }

func (c *WorkingCopy) Fetch() error {
	if err := c.Job.Err(); err != nil {
		return err
	}
	return exec.Command("git", "fetch").Run() // want `is not given.*uninterruptible`
}

func (c *WorkingCopy) FetchFixed() error {
	if err := c.Job.Err(); err != nil {
		return err
	}
	return exec.CommandContext(c.Job, "git", "fetch").Run()
}
