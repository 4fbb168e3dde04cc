//go:build unix

package govet

import (
	"os/exec"
	"syscall"
)

// killChildrenOnCancel stops the compilers and vet tools along with the go
// command, which on a signal of its own would wait for them.
func killChildrenOnCancel(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
