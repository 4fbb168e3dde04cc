package directive

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"
)

var (
	// forTool matches a comment such as //go:noinline, // nolint: errcheck or // #nosec.
	forTool = regexp.MustCompile(`(?i)^//\s*([\w-]+:\S|(nolint|cancellint)\b\s*(:|$)|[#+@])`)

	// nolint matches a //nolint comment: its linters, and what follows them.
	nolint = regexp.MustCompile(`(?i)^//\s*nolint\s*:\s*([\w-]+(?:\s*,\s*[\w-]+)*)\s*(.*)`)
)

// isProse reports whether the ith comment of a group, which looks like a
// directive, reads as part of a sentence that was wrapped just before it.
func isProse(group *ast.CommentGroup, i int) bool {
	text := group.List[i].Text
	if i == 0 || !strings.HasPrefix(text, "// ") {
		return false
	}
	above := strings.TrimRight(group.List[i-1].Text, " \t\"')")
	if !isText(above) || strings.ContainsAny(above[len(above)-1:], ".!?") {
		return false
	}
	// Many a doc comment lacks its full stop, so //nolint is prose only if the sentence goes on.
	m := nolint.FindStringSubmatch(text)
	switch {
	case m == nil:
		return true
	case m[2] == "":
		return i+1 < len(group.List) && isText(group.List[i+1].Text)
	}
	return !strings.HasPrefix(m[2], "//")
}

func isText(comment string) bool {
	words, isLine := strings.CutPrefix(comment, "//")
	return isLine && strings.TrimSpace(words) != "" && !forTool.MatchString(comment)
}

// SilencesVet reports whether a group ends in a //nolint comment for go vet or its lostcancel check.
func SilencesVet(group *ast.CommentGroup) bool {
	last := len(group.List) - 1
	m := nolint.FindStringSubmatch(group.List[last].Text)
	if m == nil || isProse(group, last) {
		return false
	}
	linters, _ := cutList(m[1])
	return slices.Contains(linters, "govet") || slices.Contains(linters, "lostcancel")
}
