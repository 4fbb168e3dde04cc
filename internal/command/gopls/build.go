// Package gopls builds a gopls that has cancellint's analyzers in it.
// There is no other way in: gopls loads no plugins (golang/go#59869).
package gopls

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// Build writes to output a gopls made from the same source as the running binary.
// It announces each step on progress.
func Build(ctx context.Context, output string, progress io.Writer) error {
	if _, err := exec.LookPath("go"); err != nil {
		return fmt.Errorf("building gopls needs the go command; install Go from https://go.dev/dl and put it on the PATH: %w", err)
	}
	output, err := filepath.Abs(output)
	if err != nil {
		return err
	}
	if info, err := os.Stat(output); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a directory; name the file to write, such as %s", output, filepath.Join(output, "gopls-cancellint"))
	}

	// Working beside the output finds a bad path before the long build, and lets
	// the go command move the finished file into place rather than copy it.
	dir, err := os.MkdirTemp(filepath.Dir(output), ".cancellint-gopls-")
	if err != nil {
		return fmt.Errorf("cannot write %s; choose a directory that exists and is writable: %w", output, err)
	}
	defer os.RemoveAll(dir)
	if err := writeModule(dir); err != nil {
		return fmt.Errorf("cannot write the source of gopls: %w", err)
	}

	fmt.Fprintf(progress, "fetching gopls %s\n", version)
	if err := runGo(ctx, dir, "list", "-deps"); err != nil {
		return fmt.Errorf("cannot fetch gopls %s, which needs Go 1.26 or later and a module proxy that it can reach (see \"go version\" and \"go env GOPROXY\"): %w", version, err)
	}
	fmt.Fprintln(progress, "compiling, which takes a few minutes the first time")
	if err := runGo(ctx, dir, "build", "-ldflags=-X main.goplsVersion="+version, "-o", output); err != nil {
		return fmt.Errorf("cannot build gopls %s: %w", version, err)
	}
	return nil
}

// runGo runs a go command on the module in dir, whatever workspace, vendoring
// or repository the user's own project has.
func runGo(ctx context.Context, dir, verb string, args ...string) error {
	cmd := exec.CommandContext(ctx, "go", append([]string{verb, "-mod=mod", "-buildvcs=false"}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOTMPDIR="+dir)
	cmd.WaitDelay = time.Second // a child of a killed go command may hold the pipe open
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	err := cmd.Run()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return fmt.Errorf("go %s: %w\n%s", verb, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return nil
}
