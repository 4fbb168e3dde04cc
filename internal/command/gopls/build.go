// Package gopls builds a gopls that has cancellint's analyzers in it.
// There is no other way in: gopls loads no plugins (golang/go#59869).
package gopls

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/semver"
)

// Build writes to output a gopls made from the same source as the running binary.
// It takes the newest release that builds. It announces each step on progress, and why it passes over a release.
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
	// the finished file be moved into place rather than copied.
	dir, err := os.MkdirTemp(filepath.Dir(output), ".cancellint-gopls-")
	if err != nil {
		return fmt.Errorf("cannot write %s; choose a directory that exists and is writable: %w", output, err)
	}
	defer os.RemoveAll(dir)
	if err := writeModule(dir); err != nil {
		return fmt.Errorf("cannot write the source of gopls: %w", err)
	}

	for _, version := range laterReleases(ctx, dir, progress) {
		err := buildRelease(ctx, dir, version, output, progress)
		if err == nil || ctx.Err() != nil {
			return err
		}
		fmt.Fprintf(progress, "passing over gopls %s: %v\n", version, errors.Unwrap(err))
	}
	return buildRelease(ctx, dir, oldest, output, progress)
}

// laterReleases returns those after the oldest, newest first.
func laterReleases(ctx context.Context, dir string, progress io.Writer) []string {
	list, err := runGo(ctx, dir, "list", "-m", "-versions", module)
	if err != nil && ctx.Err() == nil {
		fmt.Fprintf(progress, "cannot look for a gopls later than %s: %v\n", oldest, err)
	}
	versions := slices.DeleteFunc(strings.Fields(list), func(v string) bool {
		return semver.Compare(v, oldest) <= 0 || semver.Prerelease(v) != ""
	})
	semver.Sort(versions)
	slices.Reverse(versions)
	return versions
}

func buildRelease(ctx context.Context, dir, version, output string, progress io.Writer) error {
	if err := pin(dir, version); err != nil {
		return fmt.Errorf("cannot write the source of gopls: %w", err)
	}
	fmt.Fprintf(progress, "fetching gopls %s\n", version)
	if _, err := runGo(ctx, dir, "list", tags(version), "-deps"); err != nil {
		return fmt.Errorf("cannot fetch gopls %s, which needs Go 1.26 or later and a module proxy that it can reach (see \"go version\" and \"go env GOPROXY\"): %w", version, err)
	}
	fmt.Fprintln(progress, "compiling, which takes a few minutes the first time")
	built := filepath.Join(dir, "gopls.exe")
	if _, err := runGo(ctx, dir, "build", tags(version), "-ldflags=-X main.goplsVersion="+version, "-o", built); err != nil {
		return fmt.Errorf("cannot build gopls %s: %w", version, err)
	}
	// Only a run shows whether a release still takes our analyzers. One for another platform cannot start.
	said, err := exec.CommandContext(ctx, built, "version").CombinedOutput()
	if _, failed := errors.AsType[*exec.ExitError](err); failed {
		return fmt.Errorf("gopls %s does not start: %w", version, errors.New(string(bytes.TrimSpace(said))))
	}
	if err := os.Rename(built, output); err != nil {
		return fmt.Errorf("cannot write %s: %w", output, err)
	}
	return nil
}

// runGo runs a go command on the module in dir, whatever workspace, vendoring
// or repository the user's own project has.
func runGo(ctx context.Context, dir, verb string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", append([]string{verb, "-mod=mod", "-buildvcs=false"}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOTMPDIR="+dir)
	cmd.WaitDelay = time.Second // a child of a killed go command may hold the pipe open
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", verb, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out), nil
}
