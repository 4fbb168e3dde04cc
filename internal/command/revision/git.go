package revision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// A repository runs git at the top of a working tree. Only plumbing is used, which
// writes nothing: git diff and git status would refresh the index.
type repository struct {
	top       string
	submodule bool
}

func (r repository) git(ctx context.Context, input string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stdin = r.top, strings.NewReader(input)
	if r.submodule {
		cmd.Env = slices.DeleteFunc(cmd.Environ(), namesOuterRepository)
	}
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return "", fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(exit.Stderr))
	}
	return string(out), err
}

// namesOuterRepository recognises the variables that git sets for a hook.
func namesOuterRepository(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
}

func (r repository) line(ctx context.Context, args ...string) (string, error) {
	out, err := r.git(ctx, "", args...)
	return strings.TrimSuffix(out, "\n"), err
}

func (r repository) list(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.git(ctx, "", args...)
	return strings.FieldsFunc(out, func(c rune) bool { return c == 0 }), err
}

// mergeBase returns the commit at which HEAD and rev parted.
func (r repository) mergeBase(ctx context.Context, rev string) (string, error) {
	var advice string
	if shallow, _ := r.line(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		advice = "; this is a shallow clone, so run git fetch --unshallow, or give actions/checkout fetch-depth: 0"
	}
	object, err := r.line(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", rev)
	if err == nil { // in two steps, since a search such as :/text takes all that follows
		object, err = r.line(ctx, "rev-parse", "--verify", "--quiet", object+"^{commit}")
	}
	if err != nil {
		return "", fmt.Errorf("unknown revision: git knows no commit of that name%s", advice)
	}
	base, err := r.line(ctx, "merge-base", "HEAD", object)
	if _, silent := errors.AsType[*exec.ExitError](err); silent {
		return "", fmt.Errorf("it has no merge base with HEAD%s", advice)
	}
	return base, err
}

// contents returns those of the objects, in their order.
func (r repository) contents(ctx context.Context, objects []string) (all [][]byte, err error) {
	if len(objects) == 0 {
		return nil, nil
	}
	out, err := r.git(ctx, strings.Join(objects, "\n")+"\n", "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	for _, object := range objects {
		header, rest, _ := strings.Cut(out, "\n")
		size, err := strconv.Atoi(header)
		if err != nil || size >= len(rest) {
			return nil, fmt.Errorf("the repository lacks the object %s", object)
		}
		all, out = append(all, append([]byte{}, rest[:size]...)), rest[size+1:]
	}
	return all, nil
}
