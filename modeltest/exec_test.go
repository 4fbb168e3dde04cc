package modeltest

import (
	"context"
	"io"
	"os"
	"os/exec"
	"testing"
)

const childVariable = "MODELTEST_CHILD"

// The test binary doubles as a command that runs until its input is closed.
func TestMain(m *testing.M) {
	if os.Getenv(childVariable) != "" {
		io.Copy(io.Discard, os.Stdin)
		return
	}
	m.Run()
}

func TestCommandIsKilledWithItsContext(t *testing.T) {
	self, err := os.Executable()
	check(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cmd := exec.CommandContext(ctx, self)
	cmd.Env = append(os.Environ(), childVariable+"=1")
	_, err = cmd.StdinPipe()
	check(t, err)
	check(t, cmd.Start())

	cancel()
	err = cmd.Wait()
	expectBound(t, "os/exec.CommandContext", err)
	expectFailure(t, "os/exec.Cmd.Wait", err, context.Canceled)
}
