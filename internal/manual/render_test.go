package manual_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/passes"
)

func TestPagesHaveTheSameSections(t *testing.T) {
	want := []string{"## What it finds", "## Why it hurts", "## Wrong", "## Right", "## Limits"}
	heading := regexp.MustCompile(`(?m)^## .*`)
	for _, p := range passes.Pages() {
		if got := heading.FindAllString(p.Markdown(), -1); !slices.Equal(got, want) {
			t.Errorf("%s: headings are %q, want %q", p.Name, got, want)
		}
	}
}

func TestPagesShowTheProvenPrograms(t *testing.T) {
	for _, p := range passes.Pages() {
		for kind, heading := range map[string]string{"wrong": "Wrong", "right": "Right"} {
			code := declarations(t, filepath.Join("..", "..", "passes", p.Name, "testdata", kind, "example.go"))
			if !strings.Contains(p.Markdown(), "## "+heading+"\n\n```go\n"+code+"```\n") {
				t.Errorf("%s: Markdown lacks the %s program", p.Name, kind)
			}
			if !strings.Contains(words(p.Text()), words(strings.ToUpper(heading)+" "+code)) {
				t.Errorf("%s: Text lacks the %s program", p.Name, kind)
			}
		}
	}
}

func TestTextSuitsATerminal(t *testing.T) {
	markup := regexp.MustCompile("(?m)^ *#|```|{{|\t| $")
	for _, p := range passes.Pages() {
		text := p.Text()
		if !strings.HasPrefix(text, p.Name+": "+p.Summary+"\n") {
			t.Errorf("%s: text does not start with the summary:\n%s", p.Name, text)
		}
		if found := markup.FindString(text); found != "" {
			t.Errorf("%s: text contains %q", p.Name, found)
		}
		inCode := false
		for line := range strings.Lines(text) {
			// A list item's later lines have the margin of code, but follow prose.
			inCode = strings.HasPrefix(line, "    //") || inCode && (line == "\n" || strings.HasPrefix(line, "    "))
			if !inCode && len(line) > 80 {
				t.Errorf("%s: line is wider than a terminal: %q", p.Name, line)
			}
		}
	}
}

// declarations returns what follows the imports of a Go file.
func declarations(t *testing.T, path string) string {
	t.Helper()
	src, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, src, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	imports := file.Decls[len(file.Decls)-1].(*ast.GenDecl)
	return strings.TrimLeft(string(src[imports.End()-file.FileStart:]), "\n")
}

func words(s string) string {
	return strings.Join(strings.Fields(s), " ")
}
