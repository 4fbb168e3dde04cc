package hosttest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestOtherLinters is what docs/other-linters.md rests on.
func TestOtherLinters(t *testing.T) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/peers")))
	source, err := os.ReadFile(filepath.Join(dir, "peers.go"))
	check(t, err)
	lines := strings.Split(string(source), "\n")

	const marker = "// by"
	reporters := map[int][]string{} // by the index of the comment above the function
	theirs := parseFindings(run(t, 1, command(dir, golangciLint.path(t), "run", "--allow-parallel-runners")))
	for _, f := range slices.Concat(theirs, commandFindings(t, cancellint.path(t), dir)) {
		i := f.line - 1
		for !strings.HasPrefix(lines[i], marker) {
			i--
		}
		reporters[i] = append(reporters[i], ruleSuffix.FindStringSubmatch(f.message)[1])
	}
	for i, line := range lines {
		want, isMarked := strings.CutPrefix(line, marker)
		got := slices.Compact(slices.Sorted(slices.Values(reporters[i])))
		if isMarked && !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("peers.go:%d: got %s, want%s", i+1, strings.Join(got, " "), want)
		}
	}
}
