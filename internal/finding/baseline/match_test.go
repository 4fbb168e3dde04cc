package baseline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/finding/record"
)

// marked returns a finding for the code after each /*old*/ and /*new*/. The code after /*cause*/ is their cause.
func marked(t *testing.T, code string) (findings []record.Finding) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "a.go")
	if err := os.WriteFile(name, []byte("package p\n"+code), 0o666); err != nil {
		t.Fatal(err)
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, nil, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	survey, cause := NewSurvey(fset, []*ast.File{file}), token.NoPos
	for _, group := range file.Comments {
		for _, comment := range group.List {
			switch mark := strings.Trim(comment.Text, "/*"); mark {
			case "cause":
				cause = comment.End()
			case "old", "new":
				f := record.Finding{Rule: "latewait", Message: mark, Site: survey.Site(comment.End(), cause)}
				f.Site.File = "m/a.go"
				findings = append(findings, f)
			}
		}
	}
	return findings
}

func inFunc(body string) string { return "func F() {\n" + body + "\n}\n" }

func checkEdits(t *testing.T, edits map[string][2]string) {
	for name, edit := range edits {
		t.Run(name, func(t *testing.T) {
			known := string(Format(marked(t, edit[0])))
			want := strings.TrimSpace(strings.Repeat("new ", strings.Count(edit[1], "/*new*/")))
			for _, text := range []string{known, known + known} {
				if got := freshIn(t, text, marked(t, edit[1])); got != want {
					t.Errorf("%q are reported, want %q, with\n%s", got, want, text)
				}
			}
		})
	}
}

func TestKnownFindingSurvives(t *testing.T) {
	const guarded = "err := f()\nif err != nil {\n/*old*/return err\n}\n"
	checkEdits(t, map[string][2]string{
		"wrapping":           {inFunc("/*old*/f(a, []int{1})"), inFunc("/*old*/f( // why\na,\n[]int{\n1,\n},\n)")},
		"one line to many":   {inFunc("if a { /*old*/f() }"), inFunc("if a {\n/*old*/f()\n}")},
		"CRLF":               {inFunc("/*old*/f(`a\nb`, c)"), strings.ReplaceAll(inFunc("/*old*/f(`a\nb`, c)"), "\n", "\r\n")},
		"logging all round":  {inFunc(guarded), inFunc("log()\nerr := f()\nlog()\nif err != nil {\nlog()\n/*old*/return err\n}\nlog()")},
		"edited neighbours":  {inFunc("a()\n/*old*/f()\nb()"), inFunc("a(1)\n/*old*/f()\nb(1)")},
		"removed neighbours": {inFunc("b()\na()\n/*old*/f()\nb()"), inFunc("b()\na()\n/*old*/f()")},
		"a swap":             {inFunc("/*old*/f(1)\n/*old*/f(2)"), inFunc("/*old*/f(2)\n/*old*/f(1)")},
		"a new signature":    {inFunc("/*old*/f()"), "func F(n int) { /*old*/f() }"},
		"a label":            {inFunc("for { /*old*/f() }"), inFunc("loop: for { /*old*/f() }")},
		"an edited literal":  {inFunc("/*old*/go func() { a() }()"), inFunc("/*old*/go func() { b(); c() }()")},
		"reordered arms":     {inFunc("select { /*old*/case <-a:\ncase <-b: }"), inFunc("select { case <-b:\n/*old*/case <-a: }")},
		"a mended twin":      {inFunc("/*old*/f()\na()\n/*old*/f()\nb()"), inFunc("g()\na()\n/*old*/f()\nb()")},
		"grouped variables":  {"var A = func() { /*old*/f() }", "var (\nB = 1\nA = func() { /*old*/f() }\n)"},
	})
}

func TestStaleLineAcceptsNothingElse(t *testing.T) {
	checkEdits(t, map[string][2]string{
		"another variable":  {"var A = func() { /*old*/f() }", "var A = func() {}\nvar B = func() { /*new*/f() }"},
		"another of a pair": {"var A, B = func() { /*old*/f() }, func() {}", "var A, B = func() {}, func() { /*new*/f() }"},
		"another key":       {`var A = M{"a": func() { /*old*/f() }}`, `var A = M{"b": func() { /*new*/f() }}`},
		"another row":       {`var A = []T{{N: "a", F: func() { /*old*/f() }}}`, `var A = []T{{N: "b", F: func() { /*new*/f() }}}`},
		"another handler":   {inFunc(`on("a", func() { /*old*/f() })`), inFunc(`on("b", func() { /*new*/f() })`)},
		"another test":      {inFunc("if err := f(); err != nil { /*old*/return err }"), inFunc("if err := g(); err != nil { /*new*/return err }")},
		"another error":     {inFunc("err := f()\nif err != nil { /*old*/return err }"), inFunc("err := g()\nif err != nil { /*new*/return err }")},
		"the other branch":  {inFunc("if a { /*old*/f() } else {}"), inFunc("if a {} else { /*new*/f() }")},
		"another case":      {inFunc("switch { case a: /*old*/f() }"), inFunc("switch { case b: /*new*/f() }")},
		"another loop":      {inFunc("for range a { if c { /*old*/break } }"), inFunc("for range b { if c { /*new*/break } }")},
		"another select":    {inFunc("select { /*old*/case <-done:\ncase <-a: }"), inFunc("select { /*new*/case <-done:\ncase <-b: }")},
		"another cause":     {inFunc("/*cause*/a := f()\n/*old*/return"), inFunc("/*cause*/b := f()\n/*new*/return")},
		"further down":      {inFunc("a()\n/*old*/f()\nb()"), inFunc("a()\nmended()\nb()\n/*new*/f()")},
		"further up":        {inFunc("a()\n/*old*/f()"), inFunc("/*new*/f()\na()\nmended()")},
		"a wrapped edit":    {inFunc("/*old*/f(\n1)"), inFunc("/*new*/f(\n2)")},
		"under //line":      {"//line gone.y:1\n" + inFunc("/*old*/f(1)"), "//line gone.y:1\n" + inFunc("/*new*/f(2)")},
	})
}

func TestTheCopyIsReportedAndNotTheOriginal(t *testing.T) {
	before := inFunc("a()\n/*old*/f()\nb()")
	checkEdits(t, map[string][2]string{
		"above":       {before, inFunc("/*new*/f()\na()\n/*old*/f()\nb()")},
		"below":       {before, inFunc("a()\n/*old*/f()\nb()\n/*new*/f()")},
		"with edits":  {before, inFunc("/*new*/f()\na()\nlog()\n/*old*/f()\nb(1)")},
		"in a branch": {before, inFunc("a()\nif c { /*new*/f() }\n/*old*/f()\nb()")},
		"among twins": {inFunc("/*old*/f()\n/*old*/f()\n/*old*/f()\nb()"), inFunc("/*old*/f()\n/*old*/f()\n/*old*/f()\nb()\n/*new*/f()")},
	})
}

func TestTwoViewsOfOneFindingAcceptOne(t *testing.T) {
	ours, theirs := Format(marked(t, inFunc("a()\n/*old*/f()"))), Format(marked(t, inFunc("/*old*/f()\nb()")))
	if got := freshIn(t, string(ours)+string(theirs), marked(t, inFunc("a()\n/*old*/f()\nb()\nc()\n/*new*/f()"))); got != "new" {
		t.Errorf("%q are reported, want the new one", got)
	}
}
