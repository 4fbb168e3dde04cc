package govet

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/command/toolchain"
	"github.com/cancellint/cancellint/internal/finding/source"
)

// A goCommand runs the go command in one directory, with the same build flags each time.
type goCommand struct {
	settings
	dir      string
	env      []string
	flags    []string
	scratch  string            // holds the go command's own files too, which it leaves behind if it is killed
	replaced map[string]string // the overlay
	dropped  map[string]bool   // the broken modules that the overlay hides from go.work
}

// settings are the answers of go env.
type settings struct {
	GOVERSION, GOFLAGS, CGO_ENABLED string
	GOMOD, GOWORK                   string
	GOMODCACHE, GOROOT, GOTMPDIR    string
}

// newGoCommand returns a command that the caller must close.
func newGoCommand(ctx context.Context, req *Request, dir string, env ...string) (*goCommand, error) {
	g := &goCommand{dir: dir, env: slices.Concat(req.Env, env)}
	if err := g.readSettings(ctx); err != nil {
		return nil, err
	}
	if err := toolchain.Check(g.GOVERSION); err != nil {
		return nil, err
	}
	if req.Tags != "" {
		g.flags = []string{"-tags=" + req.Tags}
	}
	var err error
	if g.scratch, err = os.MkdirTemp(g.GOTMPDIR, "cancellint"); err != nil {
		return nil, err
	}
	if err := g.startOverlay(req.Overlay); err != nil {
		g.close()
		return nil, err
	}
	return g, nil
}

func (g *goCommand) close() { os.RemoveAll(g.scratch) }

func (g *goCommand) readSettings(ctx context.Context) error {
	if _, err := exec.LookPath("go"); err != nil {
		return fmt.Errorf("the go command is needed; install it from https://go.dev/dl and put it on the PATH: %w", err)
	}
	args := []string{"-json"}
	for field := range reflect.TypeFor[settings]().Fields() {
		args = append(args, field.Name)
	}
	return failure(stream(ctx, g, "env", args, func(s settings) { g.settings = s }))
}

// stream runs a go command that prints JSON values, and calls each with them
// as they come. It returns what the command said on its standard error.
func stream[T any](ctx context.Context, g *goCommand, verb string, args []string, each func(T)) (messages string, err error) {
	return g.pipe(ctx, verb, args, func(stdout io.Reader) error {
		for decoder := json.NewDecoder(stdout); ; {
			var value T
			if err := decoder.Decode(&value); err == io.EOF {
				return nil
			} else if err != nil {
				return err
			}
			each(value)
		}
	})
}

// pipe is stream for output of any form.
func (g *goCommand) pipe(ctx context.Context, verb string, args []string, read func(stdout io.Reader) error) (messages string, err error) {
	cmd := exec.CommandContext(ctx, "go", slices.Concat([]string{verb}, g.flags, args)...)
	cmd.Dir = g.dir
	cmd.Env = append(cmd.Environ(), g.env...)
	if g.scratch != "" {
		cmd.Env = append(cmd.Env, "GOTMPDIR="+g.scratch)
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
	if err = read(stdout); err != nil {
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

var placeInMessage = regexp.MustCompile(`(?m)^(\s*(?:\w+: )?)([^:\n]+)(:\d)`)

// asSeenFrom rewords a message of the go command for a user who is in another directory.
func (g *goCommand) asSeenFrom(dir, message string) string {
	return placeInMessage.ReplaceAllStringFunc(message, func(match string) string {
		parts := placeInMessage.FindStringSubmatch(match)
		file := parts[2]
		if !filepath.IsAbs(file) {
			file = filepath.Join(g.dir, file)
		}
		if dir == g.dir || !hasFile(filepath.Split(file)) {
			return match
		}
		return parts[1] + source.Short(dir, file) + parts[3]
	})
}
