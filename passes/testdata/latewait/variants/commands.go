package variants

// A command and its pipes are followed through parameters, fields, helpers and readers.

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"time"
)

func KillsGiven(cmd *exec.Cmd, out io.Writer) error {
	cmd.Stderr = out
	if err := cmd.Start(); err != nil {
		return err
	}
	return awaitOrKill(cmd)
}

func awaitOrKill(cmd *exec.Cmd) error {
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	select {
	case err := <-exited:
		return err
	case <-time.After(time.Minute):
		cmd.Process.Kill()
		return <-exited // want `pipes open.*latewait`
	}
}

func KillsPrepared(cmd *exec.Cmd, out io.Writer) error {
	prepare(cmd, out)
	exited := make(chan error, 1)
	go func() { exited <- cmd.Run() }()
	select {
	case err := <-exited:
		return err
	case <-time.After(time.Minute):
		cmd.Process.Kill()
		return <-exited
	}
}

func prepare(cmd *exec.Cmd, out io.Writer) { cmd.Stdout, cmd.WaitDelay = out, time.Second }

type Plugin struct {
	cmd    *exec.Cmd
	log    bytes.Buffer
	exited chan struct{}
}

func Launch(path string) (*Plugin, error) {
	p := &Plugin{cmd: exec.Command(path), exited: make(chan struct{})}
	p.cmd.Stderr = &p.log
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go p.reap()
	return p, nil
}

func (p *Plugin) reap() {
	p.cmd.Wait()
	close(p.exited)
}

func (p *Plugin) Stop(grace time.Duration) {
	p.cmd.Process.Signal(os.Interrupt)
	select {
	case <-p.exited:
	case <-time.After(grace):
		p.cmd.Process.Kill()
		<-p.exited // want `pipes open.*latewait`
	}
}

func KillsByTimer(path string) ([]byte, error) {
	cmd := exec.Command(path)
	defer time.AfterFunc(time.Minute, func() { cmd.Process.Kill() }).Stop()
	return cmd.Output() // want `after the command is killed.*latewait`
}

func KillsByWatcher(ctx context.Context, cmd *exec.Cmd, line func(string)) error {
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	over := make(chan struct{})
	defer close(over)
	go func() {
		select {
		case <-ctx.Done():
			cmd.Process.Kill()
		case <-over:
		}
	}()
	for lines := bufio.NewScanner(out); lines.Scan(); { // want `after the command is killed.*latewait`
		line(lines.Text())
	}
	return cmd.Wait()
}

func JoinsReader(path string, to io.Writer) error {
	cmd := exec.Command(path)
	out, _ := cmd.StdoutPipe()
	cmd.Start()
	copied := make(chan struct{})
	go func() { defer close(copied); io.Copy(to, out) }()
	select {
	case <-copied:
	case <-time.After(time.Minute):
		cmd.Process.Kill()
		<-copied // want `pipes open.*latewait`
	}
	return cmd.Wait()
}

func ClosesPipe(path string, to io.Writer) error {
	cmd := exec.Command(path)
	out, _ := cmd.StdoutPipe()
	cmd.Start()
	copied := make(chan struct{})
	go func() { defer close(copied); io.Copy(to, out) }()
	select {
	case <-copied:
	case <-time.After(time.Minute):
		cmd.Process.Kill()
		out.Close()
		<-copied
	}
	return cmd.Wait()
}

func script(ctx context.Context, text string) *exec.Cmd {
	return exec.CommandContext(ctx, "bash", "-c", text)
}

func RunsBuilt(ctx context.Context, text string) ([]byte, error) {
	return script(ctx, text).Output() // want `pipes open.*latewait`
}

func RunsBuiltFixed(ctx context.Context, text string) ([]byte, error) {
	cmd := script(ctx, text)
	cmd.WaitDelay = time.Second
	return cmd.Output()
}

func Fetches(ctx context.Context, remote string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return exec.CommandContext(ctx, "git", "fetch", remote).CombinedOutput() // want `pipes open.*latewait`
}

func RunsPipeline(ctx context.Context) ([]byte, error) {
	return exec.CommandContext(ctx, "sh", "-c", "du -a | sort -n").Output() // want `pipes open.*latewait`
}
