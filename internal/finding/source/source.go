// Package source reads the lines that findings point at.
package source

import (
	"os"
	"path/filepath"
	"strings"
	"unicode/utf16"
)

// Files reads each file once. The zero value is ready for use.
type Files struct {
	lines map[string][]string
}

// Line returns a line without its ending, and whether it exists:
// a //line comment can name any file and any line.
func (f *Files) Line(file string, n int) (string, bool) {
	lines := f.read(file)
	if n < 1 || n > len(lines) {
		return "", false
	}
	return strings.TrimRight(lines[n-1], "\r\n"), true
}

// Position returns the line and the column, in bytes, of an offset in a file.
func (f *Files) Position(file string, offset int) (line, column int) {
	for i, text := range f.read(file) {
		if line = i + 1; offset < len(text) || !strings.HasSuffix(text, "\n") {
			break
		}
		offset -= len(text)
	}
	return line, offset + 1
}

// WideColumn converts a column in bytes to one in UTF-16 code units, as editors count.
func (f *Files) WideColumn(file string, line, column int) int {
	text, ok := f.Line(file, line)
	if !ok {
		return column
	}
	before := strings.TrimPrefix(Before(text, column), BOM)
	return len(utf16.Encode([]rune(before))) + 1
}

func (f *Files) read(file string) []string {
	lines, ok := f.lines[file]
	if !ok {
		if data, err := os.ReadFile(file); err == nil {
			lines = strings.SplitAfter(string(data), "\n")
		}
		if f.lines == nil {
			f.lines = map[string][]string{}
		}
		f.lines[file] = lines
	}
	return lines
}

// BOM is the byte order mark that some editors put at the start of a file.
const BOM = "\uFEFF"

// Before returns the part of a line that lies before a column.
func Before(line string, column int) string {
	return line[:min(max(column, 1)-1, len(line))]
}

// Short returns the absolute path file as seen from dir, unless the two have only the root in common.
func Short(dir, file string) string {
	if rel, err := filepath.Rel(dir, file); err == nil && !strings.HasSuffix(rel, ".."+file) {
		return rel
	}
	return file
}
