package directive

import (
	"go/ast"
	"slices"
	"strings"
	"testing"
)

func groupOf(text string) *ast.CommentGroup {
	group := new(ast.CommentGroup)
	for line := range strings.SplitSeq(text, "\n") {
		group.List = append(group.List, &ast.Comment{Text: line})
	}
	return group
}

func TestIsProse(t *testing.T) {
	for text, want := range map[string]bool{
		"// Do not add\n// nolint:cancellint here":                    true,
		"// Do not add\n// nolint:cancellint\n// to this function.":   true,
		"// TODO: do not add\n// nolint:cancellint, which hides it":   true,
		"// This once had\n// cancellint:ignore latewait on it.":      true,
		"// F waits\n// nolint:cancellint":                            false,
		"// F waits\n// nolint: errcheck, cancellint // why\n// more": false,
		"// F waits\n//cancellint:ignore latewait why":                false,
		"// F waits (always.)\n// cancellint:ignore latewait why":     false,
		"// F waits\n//\n// cancellint:ignore latewait why":           false,
		"//go:noinline\n// cancellint:ignore latewait why":            false,
		"// nolint: errcheck\n// cancellint:ignore latewait why":      false,
		"// cancellint:ignore latewait why\n// and more":              false,
	} {
		group := groupOf(text)
		i := slices.IndexFunc(group.List, func(c *ast.Comment) bool { return strings.Contains(c.Text, "cancellint") })
		if got := isProse(group, i); got != want {
			t.Errorf("isProse is %t for\n%s", got, text)
		}
	}
}

func TestSilencesVet(t *testing.T) {
	for text, want := range map[string]bool{
		"//nolint:govet":                       true,
		"// NoLint: errcheck, LostCancel // x": true,
		"//nolint:govet it is meant":           true,
		"// TODO remove nolint:govet":          false,
		"//nolint:errcheck // not govet":       false,
		"//nolint:govet-extra":                 false,
		"// Do not add\n// nolint:govet here":  false,
	} {
		if got := SilencesVet(groupOf(text)); got != want {
			t.Errorf("SilencesVet is %t for\n%s", got, text)
		}
	}
}
