//go:build unix

package main

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A workload is what the tools analyse.
type workload struct {
	dir      string
	patterns []string
}

// compile fills the build cache, so that neither tool pays for the compiler.
func (w workload) compile() error {
	cmd := exec.Command("go", append([]string{"list", "-export", "-deps", "-test"}, w.patterns...)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = w.dir, &stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("go list: %w\n%s", err, &stderr)
	}
	return nil
}

type tool struct {
	name, pkg   string
	commandLine func(binary string) []string
	worstStatus int // of a run that analysed everything
}

var (
	floor = &tool{
		name:        "floor",
		pkg:         "github.com/cancellint/cancellint/tools/floor",
		commandLine: func(binary string) []string { return []string{"go", "vet", "-vettool=" + binary} },
	}
	cancellint = &tool{
		name:        "cancellint",
		pkg:         "github.com/cancellint/cancellint/cmd/cancellint",
		commandLine: func(binary string) []string { return []string{binary} },
		worstStatus: 1,
	}
)

// A trial is the first run of a binary that the cache has not met, and the median of its reruns.
type trial struct{ cold, rerun cost }

// A rerun is short, so its time varies more.
const reruns = 5

// A cost covers a command and all the processes under it.
type cost struct {
	cpu, wall float64 // in seconds
	megabytes float64 // the peak of the largest process
}

func (t *tool) trial(bin string, work workload) (result trial, err error) {
	// A new build ID voids the cached analyses, and leaves the compiled packages.
	binary := filepath.Join(bin, t.name)
	if out, err := exec.Command("go", "build", "-o", binary, "-ldflags=-buildid="+rand.Text(), t.pkg).CombinedOutput(); err != nil {
		return result, fmt.Errorf("cannot build %s: %w\n%s", t.name, err, out)
	}
	var runs [1 + reruns]cost
	for i := range runs {
		if runs[i], err = t.run(binary, work); err != nil {
			return result, err
		}
	}
	slices.SortFunc(runs[1:], func(a, b cost) int { return cmp.Compare(a.cpu, b.cpu) })
	return trial{cold: runs[0], rerun: runs[1+reruns/2]}, nil
}

func (t *tool) run(binary string, work workload) (cost, error) {
	args := append(t.commandLine(binary), work.patterns...)
	cmd := exec.Command(args[0], args[1:]...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = work.dir, &stderr
	start := time.Now()
	err := cmd.Run()
	state := cmd.ProcessState
	if status := state.ExitCode(); status < 0 || status > t.worstStatus {
		return cost{}, fmt.Errorf("%s: %w\n%s", t.name, err, &stderr)
	}
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" { // the others count in kilobytes
		peak *= 1024
	}
	return cost{(state.UserTime() + state.SystemTime()).Seconds(), time.Since(start).Seconds(), peak / 1e6}, nil
}
