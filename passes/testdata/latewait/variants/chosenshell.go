package variants

import (
	"context"
	"os"
	"os/exec"
	"time"
)

func interpreter() (program, flag string) {
	if os.Getenv("COMSPEC") != "" {
		return "cmd.exe", "/c"
	}
	return "/bin/sh", "-c"
}

type launch struct {
	program string
	args    []string
}

func RunInChosenShell(ctx context.Context, script string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	program, flag := interpreter()
	l := launch{program: program, args: []string{flag, script}}
	return exec.CommandContext(ctx, l.program, l.args...).Output() // want `pipes open.*latewait`
}

func RunChosenTool(ctx context.Context, strong bool, file string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	program := "md5sum"
	if strong {
		program = "sha256sum"
	}
	return exec.CommandContext(ctx, program, file).Output()
}

func RunAndKillTree(ctx context.Context, out *countingWriter, killTree func(pid int)) error {
	cmd := exec.CommandContext(ctx, "builder")
	cmd.Stdout = out
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	select {
	case err := <-exited:
		return err
	case <-ctx.Done():
		if cmd.Process != nil {
			killTree(cmd.Process.Pid)
		}
		<-exited
		return ctx.Err()
	}
}

type countingWriter struct{ n int }

func (w *countingWriter) Write(p []byte) (int, error) {
	w.n += len(p)
	return len(p), nil
}
