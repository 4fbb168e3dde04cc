package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// binary is the command under test. Its path has a space, as many on Windows and macOS do.
var binary string

func TestMain(m *testing.M) {
	if change := os.Getenv(toolexecVariable); change != "" {
		os.Exit(toolexec(change, os.Args[1:]))
	}
	if dir := os.Getenv(cacheServerVariable); dir != "" {
		if err := serveCache(dir); err != nil {
			log.Fatal(err)
		}
		return
	}
	for _, name := range []string{"GITHUB_WORKSPACE", "NO_COLOR", "GOWORK"} {
		os.Unsetenv(name)
	}
	if binary = os.Getenv("TEST_CANCELLINT"); binary != "" { // one that was built in another way
		m.Run()
		return
	}
	dir, err := os.MkdirTemp("", "cancellint test")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	if binary, err = build(dir); err != nil {
		log.Panic(err)
	}
	m.Run()
}

func build(dir string, flags ...string) (string, error) {
	args := slices.Concat([]string{"build", "-o", dir}, flags, []string{"."})
	if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
	}
	return exec.LookPath(filepath.Join(dir, "cancellint"))
}

// files maps names, with slashes, to contents.
type files map[string]string

// A project is a directory of Go source, and the environment of a user who works in it.
type project struct {
	*testing.T
	dir string
	env []string
}

// newProject adds a go.mod unless the files have one.
func newProject(t *testing.T, content files) *project {
	return newProjectIn(t, t.TempDir(), content)
}

func newProjectIn(t *testing.T, dir string, content files) *project {
	p := &project{T: t, dir: dir}
	p.write(files{"go.mod": goMod})
	p.write(content)
	return p
}

func (p *project) path(name string) string { return filepath.Join(p.dir, filepath.FromSlash(name)) }

func (p *project) write(content files) {
	p.Helper()
	for name, text := range content {
		p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
		p.must(os.WriteFile(p.path(name), []byte(text), 0o666))
	}
}

func (p *project) read(name string) string {
	p.Helper()
	data, err := os.ReadFile(p.path(name))
	p.must(err)
	return string(data)
}

func (p *project) holdsOnly(want ...string) {
	p.Helper()
	entries, err := os.ReadDir(p.dir)
	p.must(err)
	var got []string
	for _, e := range entries {
		got = append(got, e.Name())
	}
	if !slices.Equal(got, want) {
		p.Errorf("%s holds %q, want %q", p.dir, got, want)
	}
}

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// with returns the project with more variables in its environment.
func (p *project) with(env ...string) *project {
	return &project{p.T, p.dir, slices.Concat(p.env, env)}
}

// in returns the project as seen from one of its directories.
func (p *project) in(dir string) *project {
	return &project{p.T, p.path(dir), p.env}
}

func (p *project) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = p.dir
	cmd.Env = append(cmd.Environ(), p.env...)
	return cmd
}

func (p *project) lint(args ...string) *result {
	p.Helper()
	return p.run(binary, args...)
}

func (p *project) vet(args ...string) *result {
	p.Helper()
	return p.run("go", append([]string{"vet", "-vettool=" + binary}, args...)...)
}

func (p *project) run(program string, args ...string) *result {
	p.Helper()
	cmd := p.command(program, args...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		p.must(err)
	}
	return &result{p.T, args, cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// A result is what came of a command.
type result struct {
	t              *testing.T
	args           []string
	status         int
	stdout, stderr string
}

func (r *result) errorf(format string, args ...any) {
	r.t.Helper()
	r.t.Errorf("%q: %s\nstatus %d\nstdout:\n%s\nstderr:\n%s", r.args, fmt.Sprintf(format, args...), r.status, r.stdout, r.stderr)
}

func (r *result) exits(status int) *result {
	r.t.Helper()
	if r.status != status {
		r.errorf("want status %d", status)
	}
	return r
}

// reports checks all of an untroubled run. It takes each finding as "file:line rule".
func (r *result) reports(want ...string) *result {
	r.t.Helper()
	if r.stderr != "" {
		r.errorf("want nothing on standard error")
	}
	return r.exits(min(len(want), 1)).lists(want...)
}

func (r *result) lists(want ...string) *result {
	r.t.Helper()
	if got := findingsIn(r.stdout); !slices.Equal(got, want) {
		r.errorf("found %q, want %q", got, want)
	}
	return r
}

// vetReports is reports for go vet, which prints on standard error and in no fixed order.
func (r *result) vetReports(want ...string) {
	r.t.Helper()
	if got := slices.Sorted(slices.Values(findingsIn(r.stderr))); !slices.Equal(got, want) {
		r.errorf("found %q, want %q", got, want)
	}
	r.exits(min(len(want), 1))
}

func (r *result) says(texts ...string) *result {
	r.t.Helper()
	return r.has("standard error", r.stderr, texts)
}

func (r *result) prints(texts ...string) *result {
	r.t.Helper()
	return r.has("standard output", r.stdout, texts)
}

func (r *result) has(name, output string, texts []string) *result {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(output, text) {
			r.errorf("want %q on %s", text, name)
		}
	}
	return r
}

var headline = regexp.MustCompile(`(?m)^(\S.*?):(\d+):\d+: \S.* \((\w+)\)$`)

func findingsIn(output string) (found []string) {
	for _, m := range headline.FindAllStringSubmatch(output, -1) {
		found = append(found, fmt.Sprintf("%s:%s %s", filepath.ToSlash(filepath.Clean(m[1])), m[2], m[3]))
	}
	return found
}
