package latewait

// A deadline kills a shell, but not the programs that hold its output.

import (
	"context"
	"os/exec"
	"time"
)

func RunHook(ctx context.Context, script string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return exec.CommandContext(ctx, "/bin/sh", "-c", script).CombinedOutput() // want `pipes open.*latewait`
}

func RunHookFixed(ctx context.Context, script string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	hook := exec.CommandContext(ctx, "/bin/sh", "-c", script)
	hook.WaitDelay = time.Second
	return hook.CombinedOutput()
}

func RunHookQuietly(ctx context.Context, script string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return exec.CommandContext(ctx, "/bin/sh", "-c", script).Run()
}

func RunHookAsGroup(ctx context.Context, script string, killGroup func(pid int) error) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	hook := exec.CommandContext(ctx, "/bin/sh", "-c", script)
	hook.Cancel = func() error { return killGroup(hook.Process.Pid) }
	return hook.CombinedOutput()
}

func RunTool(ctx context.Context, file string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return exec.CommandContext(ctx, "sha256sum", file).Output()
}

func RunKnownScript(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return exec.CommandContext(ctx, "/bin/sh", "-c", "umask").Output()
}

func RunsCommandLine(ctx context.Context, words []string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return exec.CommandContext(ctx, words[0], words[1:]...).Output() // want `keep its pipes open.*latewait`
}
