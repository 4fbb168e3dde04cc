//go:build !unix

package govet

import (
	"os/exec"
	"time"
)

// killChildrenOnCancel only has to stop waiting for them: Ctrl-C reaches every process on the console.
func killChildrenOnCancel(cmd *exec.Cmd) {
	cmd.WaitDelay = time.Second
}
