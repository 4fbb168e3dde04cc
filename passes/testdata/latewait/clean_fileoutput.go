package latewait

// A killed command writes only to files, so Wait returns.

import (
	"errors"
	"os"
	"os/exec"
	"time"
)

func Logged(path string, out *os.File) error {
	cmd := exec.Command(path)
	cmd.Stdout, cmd.Stderr = out, os.Stderr
	if err := cmd.Start(); err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Minute):
		cmd.Process.Kill()
		<-done
		return errors.New("killed")
	}
}
