package cli

import (
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"github.com/cancellint/cancellint/internal/command/govet"
	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/report"
)

// onTerminal reports whether a person is reading the output as it comes.
func onTerminal() bool {
	return term.IsTerminal(int(os.Stdout.Fd())) && term.IsTerminal(int(os.Stderr.Fd()))
}

func printCount(result *govet.Result) {
	if !onTerminal() || result.Packages == 0 {
		return
	}
	packages := plural(result.Packages, "package")
	if len(result.Findings) == 0 {
		fmt.Fprintf(os.Stderr, "No findings in %s.\n", packages)
		return
	}
	fmt.Fprintf(os.Stderr, "\n%s in %s", countByLevel(result.Findings), packages)
	if n := fixable(result.Findings); n > 0 {
		fmt.Fprintf(os.Stderr, "; -fix repairs %d", n)
	}
	fmt.Fprintf(os.Stderr, ". To read about a rule, run: cancellint explain %s\n", result.Findings[0].Rule)
}

// countByLevel returns such as "1 error, 2 warnings and 1 note".
func countByLevel(findings []record.Finding) string {
	counts := map[report.Level]int{}
	for _, f := range findings {
		counts[f.Level]++
	}
	var parts []string
	for level := report.Error; level >= report.Note; level-- {
		if counts[level] > 0 {
			parts = append(parts, plural(counts[level], level.String()))
		}
	}
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " and " + parts[last]
	}
	return strings.Join(parts, "")
}

// A progress is a line on the terminal that shows how far a long run has got.
type progress struct {
	done, total    atomic.Int64
	stopping, gone chan struct{}
}

func startProgress() *progress {
	p := &progress{stopping: make(chan struct{}), gone: make(chan struct{})}
	go func() {
		defer close(p.gone)
		if onTerminal() {
			p.draw()
		}
	}()
	return p
}

func (p *progress) set(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

// stop returns once the line is erased.
func (p *progress) stop() {
	close(p.stopping)
	<-p.gone
}

func (p *progress) draw() {
	start, width := time.Now(), 0
	for tick := time.Tick(time.Second); ; {
		select {
		case <-tick:
			line := "finding packages"
			if total := p.total.Load(); total > 0 {
				line = fmt.Sprintf("analysed %d of %s", p.done.Load(), plural(int(total), "package"))
			}
			line += fmt.Sprintf(" (%v)", time.Since(start).Round(time.Second))
			width = max(width, len(line))
			fmt.Fprintf(os.Stderr, "\r%-*s", width, line)
		case <-p.stopping:
			if width > 0 {
				fmt.Fprintf(os.Stderr, "\r%s\r", strings.Repeat(" ", width))
			}
			return
		}
	}
}
