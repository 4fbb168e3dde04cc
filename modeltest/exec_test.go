package modeltest

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"

	"github.com/cancellint/cancellint/internal/engine/models"
)

const childVariable = "MODELTEST_CHILD"

// The test binary doubles as a command that makes one of the endings, or else runs until its input is closed.
func TestMain(m *testing.M) {
	switch role := os.Getenv(childVariable); {
	case role == "":
		m.Run()
	case endings[role] != nil:
		endings[role]()
		fmt.Print(returned)
	default:
		io.Copy(io.Discard, os.Stdin)
	}
}

func child(ctx context.Context, t *testing.T, role string) *exec.Cmd {
	self, err := os.Executable()
	check(t, err)
	cmd := exec.CommandContext(ctx, self)
	cmd.Env = append(os.Environ(), childVariable+"="+role)
	return cmd
}

func TestCommandIsKilledWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cmd := child(ctx, t, "read")
	_, err := cmd.StdinPipe()
	check(t, err)
	check(t, cmd.Start())

	cancel()
	err = cmd.Wait()
	expectBound(t, "os/exec.CommandContext", err)
	expectFailure(t, "os/exec.Cmd.Wait", err, context.Canceled)
}

func TestCommandThatStopsWhenAskedFailsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cmd := child(ctx, t, "read")
	input, err := cmd.StdinPipe()
	check(t, err)
	cmd.Cancel = input.Close
	check(t, cmd.Start())

	cancel()
	if err := cmd.Wait(); err != context.Canceled {
		t.Errorf("with %s set, Wait returned %v", models.OwnCancel, err)
	}
}
