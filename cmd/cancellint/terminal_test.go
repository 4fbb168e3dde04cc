//go:build unix

package main

import (
	"bufio"
	"io"
	"maps"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
)

// A terminal has the command running in it.
type terminal struct {
	*project
	cmd      *exec.Cmd
	keyboard io.Writer
	screen   *bufio.Reader
}

func (p *project) onTerminal(args ...string) *terminal {
	cmd := p.with("TERM=xterm").command(binary, args...)
	device, err := pty.Start(cmd)
	p.must(err)
	p.Cleanup(func() { device.Close() })
	return &terminal{p, cmd, device, bufio.NewReader(device)}
}

func (t *terminal) await(text string) {
	t.Helper()
	for shown := ""; !strings.HasSuffix(shown, text); {
		r, _, err := t.screen.ReadRune()
		if err != nil {
			t.Fatalf("want %q on the terminal, which shows %q", text, shown)
		}
		shown += string(r)
	}
}

func (t *terminal) finish() *result {
	shown, _ := io.ReadAll(t.screen) // Linux reports the end as an error
	t.cmd.Wait()
	return &result{t.T, t.cmd.Args[1:], t.cmd.ProcessState.ExitCode(), string(shown), ""}
}

func TestColourAndCount(t *testing.T) {
	p := newProject(t, files{"a/a.go": leaky("a"), "b/b.go": sound("b")})
	p.onTerminal().finish().exits(1).prints("\x1b[", "1 warning in 2 packages")
	p.onTerminal("./b").finish().exits(0).prints("No findings in 1 package")
	for _, r := range []*result{p.with("NO_COLOR=1").onTerminal().finish().prints("1 warning"), p.lint().reports("a/a.go:6 uncancelled")} {
		if strings.Contains(r.stdout, "\x1b") {
			r.errorf("want no colour")
		}
	}
}

// stalled returns a project whose analysis starts and never ends, and a function that waits
// for that start. The pipe that it returns stays open as long as the stalled process lives.
func stalled(t *testing.T) (*project, func() *os.File) {
	p := newProject(t, files{"a.go": unseen(leaky("m")), "known": noFindings})
	tools := &project{T: t, dir: t.TempDir()}
	tools.write(files{"stall": `
case "$*" in *vet.cfg)
	if [ -f known ]; then exec sleep 600 >"$PIPE"; fi
esac
exec "$@"
`})
	p.must(syscall.Mkfifo(tools.path("pipe"), 0o600))
	return p.with("GOFLAGS='-toolexec=sh "+tools.path("stall")+"'", "PIPE="+tools.path("pipe")), func() *os.File {
		pipe, err := os.Open(tools.path("pipe"))
		p.must(err)
		t.Cleanup(func() { pipe.Close() })
		return pipe
	}
}

func TestProgressAndCtrlC(t *testing.T) {
	p, awaitStall := stalled(t)
	scratch := &project{T: t, dir: t.TempDir()}
	term := p.with("TMPDIR="+scratch.dir, "GOTMPDIR=").onTerminal("-write-baseline", "known")
	term.await("analysed 0 of 1 package")
	pipe := awaitStall()

	_, err := io.WriteString(term.keyboard, "\x03")
	p.must(err)
	term.finish().exits(130).prints(" \rcancellint: interrupted")
	_, err = io.ReadAll(pipe)
	p.must(err)
	p.holds("known", noFindings)
	p.holdsOnly("a.go", "go.mod", "known")
	scratch.holdsOnly()
}

func TestNewFromRevAndCtrlC(t *testing.T) {
	p, awaitStall := stalled(t)
	p = newRepository(t, files{"old/a.go": unseen(leaky("old")), "old/known": ""}).with(p.env...)
	p.move("old", "new")
	before, scratch := p.snapshot(), &project{T: t, dir: t.TempDir()}
	term := p.with("TMPDIR="+scratch.dir, "GOTMPDIR=").onTerminal("-new-from-rev", "main")
	awaitStall()

	_, err := io.WriteString(term.keyboard, "\x03")
	p.must(err)
	term.finish().exits(130)
	if !maps.Equal(before, p.snapshot()) {
		t.Error("the working tree or the repository has changed")
	}
	scratch.holdsOnly()
}
