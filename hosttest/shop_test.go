package hosttest

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// shopSource is the module that every host is run on.
// A line that has a finding has the comment "want RULE".
var shopSource = os.DirFS("testdata/shop")

// newShop returns the directory of a copy of the module.
func newShop(t testing.TB) string {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, shopSource))
	return dir
}

func goFiles(t testing.TB, module fs.FS) []string {
	files, err := fs.Glob(module, "*/*.go")
	check(t, err)
	return files
}

// A finding is what all hosts must agree on.
type finding struct {
	file         string // relative to the module
	line, column int
	message      string // ends in the rule, in brackets
}

var (
	findingLine = regexp.MustCompile(`(?m)^(\S+\.go):(\d+):(\d+): (\S.*)$`)
	ruleSuffix  = regexp.MustCompile(`\((\w+)\)$`)
	wantComment = regexp.MustCompile(`/[/*] want (\w+)`)
)

// parseFindings reads the lines of the form "file:line:column: message".
func parseFindings(text string) []finding {
	var found []finding
	for _, m := range findingLine.FindAllStringSubmatch(text, -1) {
		line, _ := strconv.Atoi(m[2])
		column, _ := strconv.Atoi(m[3])
		found = append(found, finding{filepath.Clean(m[1]), line, column, m[4]})
	}
	return sorted(found)
}

func sorted(found []finding) []finding {
	slices.SortFunc(found, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.file, b.file), a.line-b.line, a.column-b.column, cmp.Compare(a.message, b.message))
	})
	return found
}

// checkWanted checks found against the shop's want comments for the rules that are on.
func checkWanted(t *testing.T, found []finding, on func(rule string) bool) {
	t.Helper()
	var got, want []string
	for _, f := range found {
		got = append(got, fmt.Sprintf("%s:%d %s", f.file, f.line, ruleSuffix.FindString(f.message)))
	}
	for _, file := range goFiles(t, shopSource) {
		text, err := fs.ReadFile(shopSource, file)
		check(t, err)
		for i, line := range strings.Split(string(text), "\n") {
			if m := wantComment.FindStringSubmatch(line); m != nil && on(m[1]) {
				want = append(want, fmt.Sprintf("%s:%d (%s)", file, i+1, m[1]))
			}
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("found\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func everyRule(string) bool { return true }

func allBut(off string) func(rule string) bool {
	return func(rule string) bool { return rule != off }
}
