package govet

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// A goCommand runs the go command with the same build flags each time.
type goCommand struct {
	flags    []string
	modCache string
	scratch  string // holds the go command's own files too, which it leaves behind if it is killed
}

func newGoCommand(ctx context.Context, tags string) (*goCommand, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, fmt.Errorf("the go command is needed; install it from https://go.dev/dl and put it on the PATH: %w", err)
	}
	g := new(goCommand)
	type settings struct{ GOVERSION, GOMODCACHE, GOTMPDIR string }
	var env settings
	if messages, err := stream(ctx, g, "env", []string{"-json", "GOVERSION", "GOMODCACHE", "GOTMPDIR"}, func(s settings) { env = s }); err != nil {
		return nil, failure(messages, err)
	}
	// Older go commands do not cache what a vet tool prints.
	if v, _, _ := strings.Cut(env.GOVERSION, " "); version.IsValid(v) && version.Compare(v, "go1.26") < 0 {
		return nil, fmt.Errorf("the go command is %s, and go1.26 or later is needed; upgrade it, or set GOTOOLCHAIN=go1.26.0", v)
	}
	if tags != "" {
		g.flags = []string{"-tags=" + tags}
	}
	g.modCache = env.GOMODCACHE
	var err error
	g.scratch, err = os.MkdirTemp(env.GOTMPDIR, "cancellint")
	return g, err
}

// stream runs a go command that prints JSON values, and calls each with them
// as they come. It returns what the command said on its standard error.
func stream[T any](ctx context.Context, g *goCommand, verb string, args []string, each func(T)) (messages string, err error) {
	cmd := exec.CommandContext(ctx, "go", slices.Concat([]string{verb}, g.flags, args)...)
	if g.scratch != "" {
		cmd.Env = append(cmd.Environ(), "GOTMPDIR="+g.scratch)
	}
	killChildrenOnCancel(cmd)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := cmd.Start(); err != nil {
		return "", err
	}
	decoder := json.NewDecoder(stdout)
	for err == nil {
		var value T
		if err = decoder.Decode(&value); err == nil {
			each(value)
		}
	}
	if err == io.EOF {
		err = nil
	} else {
		io.Copy(io.Discard, stdout)
	}
	if err = errors.Join(err, cmd.Wait()); err != nil {
		err = fmt.Errorf("go %s: %w", verb, err)
	}
	return strings.TrimSpace(stderr.String()), err
}

// failure prefers the go command's own words to its exit status.
func failure(messages string, err error) error {
	if _, exited := errors.AsType[*exec.ExitError](err); exited && messages != "" {
		return errors.New(messages)
	}
	return err
}
