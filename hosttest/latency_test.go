package hosttest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

var editedFile = flag.String("edit", "../internal/command/gopls/build.go", "the Go `file`, of any module, that BenchmarkEditToDiagnostics edits in memory")

// BenchmarkEditToDiagnostics times gopls from an edit to its last diagnostics, with
// our analyzers on and off. It reports the medians and their ratio, by the clock and in CPU time. Two servers take
// turns, so that a change in the machine's load falls on both.
//
//	go test -run '^$' -bench EditToDiagnostics -benchtime 30x -edit /path/to/file.go
func BenchmarkEditToDiagnostics(b *testing.B) {
	path, err := filepath.Abs(*editedFile)
	check(b, err)
	b.Setenv("GOWORK", "auto")

	with, without := newTypist(b, path, true), newTypist(b, path, false)
	for b.Loop() {
		with.editOnce()
		without.editOnce()
	}
	b.ReportMetric(0, "ns/op")
	reportMedians(b, "", with.waits, without.waits)
	reportMedians(b, "cpu-", with.efforts, without.efforts)
}

func reportMedians(b *testing.B, prefix string, with, without []time.Duration) {
	if on, off := medianMilliseconds(with), medianMilliseconds(without); off > 0 {
		b.ReportMetric(on, prefix+"ms-with")
		b.ReportMetric(off, prefix+"ms-without")
		b.ReportMetric(on/off, prefix+"ratio")
	}
}

// A typist edits one file again and again.
type typist struct {
	*editor
	path, original string
	waits, efforts []time.Duration // by the clock, and in the server's CPU time
}

func newTypist(b *testing.B, path string, analyzersOn bool) *typist {
	analyses := object{}
	for _, name := range analyzerNames() {
		analyses[name] = analyzersOn
	}
	// With one cache, the second server would reuse the first one's work.
	b.Setenv("GOPLSCACHE", b.TempDir())
	e := startEditor(b, gopls.path(b), filepath.Dir(path), object{"analyses": analyses})
	e.open(path)
	return &typist{editor: e, path: path, original: e.buffers[path]}
}

// editOnce adds a function that gopls has not seen, so that no cached result applies.
// It also assigns a variable to itself: gopls's report of that shows that analysis ran.
func (t *typist) editOnce() {
	text := fmt.Sprintf("%s\nfunc _(edit%[2]d int) { edit%[2]d = edit%[2]d }\n", t.original, len(t.waits))
	start, before := time.Now(), t.cpuTime()
	t.edit(t.path, text)
	t.waits, t.efforts = append(t.waits, time.Since(start)), append(t.efforts, t.cpuTime()-before)

	diagnostics := t.diagnostics[fileURI(t.path)]
	if !slices.ContainsFunc(diagnostics, func(d diagnostic) bool { return d.Source == "assign" }) {
		t.t.Fatalf("gopls did not analyse %s; does its package compile? %+v", t.path, diagnostics)
	}
}

// cpuTime returns what the server's threads have used so far, or 0 on a system other than Linux.
func (t *typist) cpuTime() (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", t.pid))
	for _, thread := range threads {
		var used time.Duration
		if stat, err := os.ReadFile(thread); err == nil { // it may have ended
			_, err = fmt.Sscan(string(stat), &used)
			check(t.t, err)
		}
		total += used
	}
	return total
}

func medianMilliseconds(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
}
