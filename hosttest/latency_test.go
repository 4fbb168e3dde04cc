package hosttest

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

var editedFile = flag.String("edit", "../internal/command/gopls/build.go", "the Go `file`, of any module, that BenchmarkEditToDiagnostics edits in memory")

// BenchmarkEditToDiagnostics times gopls from an edit to its last diagnostics, with
// our analyzers on and off. It reports the medians and their ratio. Two servers take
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
	b.ReportMetric(with.medianMilliseconds(), "ms-with")
	b.ReportMetric(without.medianMilliseconds(), "ms-without")
	b.ReportMetric(with.medianMilliseconds()/without.medianMilliseconds(), "ratio")
}

// A typist edits one file again and again.
type typist struct {
	*editor
	path, original string
	waits          []time.Duration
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
	start := time.Now()
	t.edit(t.path, text)
	t.waits = append(t.waits, time.Since(start))

	diagnostics := t.diagnostics[fileURI(t.path)]
	if !slices.ContainsFunc(diagnostics, func(d diagnostic) bool { return d.Source == "assign" }) {
		t.t.Fatalf("gopls did not analyse %s; does its package compile? %+v", t.path, diagnostics)
	}
}

func (t *typist) medianMilliseconds() float64 {
	return slices.Sorted(slices.Values(t.waits))[len(t.waits)/2].Seconds() * 1000
}
