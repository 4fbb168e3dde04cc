package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCode(t *testing.T) {
	for line, want := range map[string]string{
		"\tcase  v := <-ch : // why": "case v:=<-ch:",
		`go f( /* x */ "a  // b" )`:  `go f("a  // b")`,
		BOM + "package p":            "package p",
	} {
		if got := Code(line); got != want {
			t.Errorf("Code(%q) = %q, want %q", line, got, want)
		}
	}
}

func FuzzPositions(f *testing.F) {
	f.Add(BOM+"package p\r\n\r\n// é𝄞\r\n", uint(22), 3, 9)
	f.Add("no end of line", uint(14), -1, 1<<30)
	f.Add("", uint(0), 1, 0)
	file := filepath.Join(f.TempDir(), "p.go")
	f.Fuzz(func(t *testing.T, content string, anywhere uint, anyLine, anyColumn int) {
		if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		var files Files
		before := content[:anywhere%uint(len(content)+1)]
		line, column := files.Position(file, len(before))
		if line != strings.Count(before, "\n")+1 || column != len(before)-strings.LastIndex(before, "\n") {
			t.Errorf("offset %d is at %d:%d", len(before), line, column)
		}
		// A //line comment can name any place.
		if text, ok := files.Line(file, anyLine); ok {
			if wide := files.WideColumn(file, anyLine, anyColumn); wide < 1 || wide > len(text)+1 {
				t.Errorf("column %d of %q is %d for an editor", anyColumn, text, wide)
			}
		}
	})
}
