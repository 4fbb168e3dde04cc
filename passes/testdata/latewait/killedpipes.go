package latewait

// A killed command is joined while its children may hold the output pipe.

import (
	"bytes"
	"errors"
	"os/exec"
	"time"
)

func Script(path string, out *bytes.Buffer) error {
	cmd := exec.Command(path)
	cmd.Stdout = out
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
		<-done // want `pipes.*latewait`
		return errors.New("script timed out")
	}
}

func ScriptFixed(path string, out *bytes.Buffer) error {
	cmd := exec.Command(path)
	cmd.Stdout = out
	cmd.WaitDelay = time.Second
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
		return errors.New("script timed out")
	}
}
