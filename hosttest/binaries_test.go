package hosttest

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// scratch holds the binaries and the hosts' caches, which all tests share.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "hosttest"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	os.Setenv("GOWORK", "off")
	os.Setenv("GOPLSCACHE", filepath.Join(scratch, "gopls-cache"))
	os.Setenv("GOLANGCI_LINT_CACHE", filepath.Join(scratch, "golangci-lint-cache"))
	m.Run()
}

// cancellint is installed from a copy of the checkout, which is gone by the time it runs.
var cancellint = builtOnce(func() (string, error) {
	checkout := filepath.Join(scratch, "checkout")
	defer os.RemoveAll(checkout)
	if err := copyCheckout(checkout); err != nil {
		return "", err
	}
	_, err := output(command(checkout, "go", "install", "./cmd/cancellint"), "GOBIN="+scratch)
	return filepath.Join(scratch, "cancellint"), err
})

var gopls = builtOnce(func() (string, error) {
	builder, err := cancellint()
	if err != nil {
		return "", err
	}
	_, err = output(command(scratch, builder, "gopls", "-o", "gopls"))
	return filepath.Join(scratch, "gopls"), err
})

// golangciLint comes from Go's build cache, where .ci/run finds the same file.
var golangciLint = builtOnce(func() (string, error) {
	return output(command(".", "go", "tool", "-n", "golangci-lint"), "GOWORK=auto")
})

// A binary is a program that is built when a test first needs it.
type binary func() (path string, err error)

func builtOnce(build binary) binary { return sync.OnceValues(build) }

func (b binary) path(t testing.TB) string {
	t.Helper()
	path, err := b()
	check(t, err)
	return path
}

// copyCheckout copies to dir the files that a commit of the whole work tree would hold.
func copyCheckout(dir string) error {
	names, err := output(command("..", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"))
	if err != nil {
		return err
	}
	for name := range strings.SplitSeq(strings.TrimSuffix(names, "\x00"), "\x00") {
		data, err := os.ReadFile(filepath.Join("..", name))
		if errors.Is(err, os.ErrNotExist) {
			continue // deleted, but not yet in git's index
		}
		target := filepath.Join(dir, name)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(target), 0o777), os.WriteFile(target, data, 0o666)); err != nil {
			return err
		}
	}
	return nil
}

func command(dir, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	return cmd
}

// output runs cmd with env added to its environment, and returns its standard output.
// An error includes the standard error.
func output(cmd *exec.Cmd, env ...string) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	cmd.Env = append(cmd.Environ(), env...)
	stdout, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return strings.TrimSpace(string(stdout)), err
}

// run returns the standard output of cmd, which must exit with the given status.
func run(t testing.TB, status int, cmd *exec.Cmd, env ...string) string {
	t.Helper()
	stdout, err := output(cmd, env...)
	if got := cmd.ProcessState.ExitCode(); got != status {
		t.Fatalf("%s exited %d, want %d\n%s\n%v", cmd, got, status, stdout, err)
	}
	return stdout
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
