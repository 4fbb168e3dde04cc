package fix

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/format"
	"maps"
	"os"
	"slices"

	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/source"
)

var errChanged = errors.New("it has changed since it was analysed; run cancellint again")

// Once returns the changes of one round of fixes, in the order of their files. The caller must see that they compile.
func Once(findings []record.Finding) (changes []Change, err error) {
	byFile := fixesByFile(findings)
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		change, err := unchanged(file)
		if err == nil {
			change, err = change.with(byFile[file])
		}
		if err != nil {
			return nil, fmt.Errorf("cannot fix %s: %w", file, err)
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func fixesByFile(findings []record.Finding) map[string][]*record.Fix {
	byFile := map[string][]*record.Fix{}
	for _, f := range findings {
		if f.Fix != nil {
			byFile[f.Fix.File] = append(byFile[f.Fix.File], f.Fix)
		}
	}
	return byFile
}

func unchanged(file string) (Change, error) {
	content, err := os.ReadFile(file)
	return Change{File: file, Before: content, After: content}, err
}

// with returns the change with more fixes made. Of two that overlap it takes the first.
func (c Change) with(fixes []*record.Fix) (Change, error) {
	digest := record.Digest(c.After)
	var edits []record.Edit
	for _, fix := range fixes {
		if fix.Digest != digest {
			return c, errChanged
		}
		if merged, ok := merge(edits, fix.Edits); ok {
			edits = merged
			c.Fixes++
		}
	}
	var err error
	c.After, err = inStyleOf(c.After, apply(c.After, edits))
	return c, err
}

// merge adds more to edits, in order, unless they overlap.
// An edit that both have, such as a new import, is made once.
func merge(edits, more []record.Edit) ([]record.Edit, bool) {
	merged := slices.Clone(edits)
	for _, e := range more {
		if !slices.Contains(edits, e) {
			merged = append(merged, e)
		}
	}
	slices.SortStableFunc(merged, func(a, b record.Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	for i := 1; i < len(merged); i++ {
		if merged[i].Start < merged[i-1].End {
			return nil, false
		}
	}
	return merged, true
}

func apply(content []byte, edits []record.Edit) []byte {
	var edited []byte
	done := 0
	for _, e := range edits {
		edited = append(append(edited, content[done:e.Start]...), e.Text...)
		done = e.End
	}
	return append(edited, content[done:]...)
}

// inStyleOf formats the edited file, unless its author does not use gofmt.
func inStyleOf(original, edited []byte) ([]byte, error) {
	formatted, err := gofmt(edited)
	if err != nil {
		return nil, fmt.Errorf("the result would not be Go, which is a bug in cancellint: %w", err)
	}
	if tidy, err := gofmt(original); err != nil || !bytes.Equal(tidy, original) {
		return edited, nil
	}
	return formatted, nil
}

// gofmt keeps a file's line endings and byte order mark, as gofmt itself does not.
func gofmt(content []byte) ([]byte, error) {
	text, hasBOM := bytes.CutPrefix(content, []byte(source.BOM))
	formatted, err := format.Source(text)
	if usesCRLF(content) {
		formatted = bytes.ReplaceAll(formatted, []byte("\n"), []byte("\r\n"))
	}
	if hasBOM {
		formatted = append([]byte(source.BOM), formatted...)
	}
	return formatted, err
}

func usesCRLF(content []byte) bool {
	first, _, _ := bytes.Cut(content, []byte("\n"))
	return bytes.HasSuffix(first, []byte("\r"))
}
