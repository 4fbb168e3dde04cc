package variants

// Nothing suggests that the command is a local tool that should be left to finish.

import (
	"context"
	"net/http"
	"os/exec"
	"time"
)

func RunsAnyProgram(ctx context.Context, hook string, record func(context.Context) error) error {
	if err := exec.Command(hook).Run(); err != nil { // want `not given ctx.*uninterruptible`
		return err
	}
	return record(ctx)
}

func LooksUpAnyProgram(ctx context.Context, hook string, record func(context.Context) error) error {
	path, err := exec.LookPath(hook)
	if err != nil {
		return err
	}
	if err := exec.Command(path).Run(); err != nil { // want `not given ctx.*uninterruptible`
		return err
	}
	return record(ctx)
}

func RunsOnlyTheTool(ctx context.Context) error {
	return exec.Command("git", "fetch").Run() // want `not given ctx.*uninterruptible`
}

func Fetch() error { return exec.Command("git", "fetch").Run() }

func FetchContext(ctx context.Context) error { return exec.CommandContext(ctx, "git", "fetch").Run() }

func ToolHasATwin(ctx context.Context, record func(context.Context) error) error {
	if err := Fetch(); err != nil { // want `not given ctx.*uninterruptible`
		return err
	}
	return record(ctx)
}

func RunsToolBesideATimeout(ctx context.Context, lock, record func(context.Context) error) error {
	if err := lock(ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if err := exec.Command("git", "fetch").Run(); err != nil { // want `not given ctx.*uninterruptible`
		return err
	}
	return record(ctx)
}

func NamesAnAddressAndNoTool(ctx context.Context, record func(context.Context) error) error {
	resp, err := http.Head("https://example.com/") // want `not given ctx.*uninterruptible`
	if err != nil {
		return err
	}
	resp.Body.Close()
	return record(ctx)
}
