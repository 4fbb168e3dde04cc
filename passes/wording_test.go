package passes

import (
	"flag"
	"fmt"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
)

var updateSteps = flag.Bool("update", false, "rewrite the steps.golden files of the test data")

// Each rule's steps.golden shows the findings in its directory as a reader meets them.
// After a change, run the test with -update and read the difference.
func TestSteps(t *testing.T) {
	byDirectory := map[string]string{}
	for _, d := range diagnose(t, Analyzers(), testPackages(t), nil) {
		byDirectory[path.Dir(d.file())] += withSource(t, d)
	}
	for _, rule := range Analyzers() {
		t.Run(rule.Name, func(t *testing.T) {
			golden, got := filepath.Join("testdata", rule.Name, "steps.golden"), strings.TrimPrefix(byDirectory[rule.Name], "\n")
			if !strings.Contains(got, "("+rule.Name+")") {
				t.Fatal("the rule finds nothing in its own directory")
			}
			if *updateSteps {
				if err := os.WriteFile(golden, []byte(got), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(golden)
			if err != nil {
				t.Fatal(err)
			}
			if got != string(want) {
				t.Errorf("%s is out of date; run with -update and read the difference. First change:\n%s", golden, firstChange(got, string(want)))
			}
		})
	}
}

// withSource shows places by their code and not by line numbers, which any edit would move.
func withSource(t *testing.T, d diagnosis) string {
	text := fmt.Sprintf("\n%s: %s\n\tat: %s\n", path.Base(d.file()), strings.TrimPrefix(d.Message, d.Category+": "), markedLine(t, d.pkg.Fset, d.Pos, d.End))
	text += fmt.Sprintf("\t%s of %s: %s\n", d.finding.Level, d.finding.Form, strings.Join(d.finding.Because, " "))
	for _, step := range d.Related {
		if text += "\t" + strings.TrimSuffix(step.Message, "; see cancellint explain "+d.rule); !strings.HasPrefix(step.Message, "help: ") {
			text += ": " + markedLine(t, d.pkg.Fset, step.Pos, step.End)
		}
		text += "\n"
	}
	return text
}

// markedLine returns the code on the line of start, with the range in «».
func markedLine(t *testing.T, fset *token.FileSet, start, end token.Pos) string {
	from, to := fset.Position(start), fset.Position(end)
	source, err := os.ReadFile(from.Filename)
	if err != nil {
		t.Fatal(err)
	}
	line, _, _ := strings.Cut(string(source[from.Offset-from.Column+1:]), "\n")
	line, _, _ = strings.Cut(line, " // want ")
	line = strings.TrimRight(line, " ")
	last := len(line)
	if to.Line == from.Line {
		last = to.Column - 1
	}
	return strings.TrimSpace(line[:from.Column-1] + "«" + line[from.Column-1:last] + "»" + line[last:])
}

func firstChange(got, want string) string {
	gotLines, wantLines := strings.Split(got+"\nthe end", "\n"), strings.Split(want+"\nthe end", "\n")
	i := 0
	for gotLines[i] == wantLines[i] {
		i++
	}
	return fmt.Sprintf(" got %s\nwant %s", gotLines[i], wantLines[i])
}

func TestFindingsFollowTheConventions(t *testing.T) {
	turnStrictOn(t)
	for _, d := range diagnose(t, Analyzers(), testPackages(t), nil) {
		message, named := strings.CutSuffix(strings.TrimPrefix(d.Message, d.Category+": "), " ("+d.rule+")")
		if !named {
			t.Errorf("%s: the message does not end in the name of its rule", d)
		}
		if !strings.HasSuffix(d.URL, "/docs/rules/"+d.rule+".md") {
			t.Errorf("%s: %q is not the page of its rule", d, d.URL)
		}
		if len(d.Related) == 0 || !strings.HasPrefix(d.Related[len(d.Related)-1].Message, "help: ") {
			t.Errorf("%s: there is no advice", d)
		}
		if d.End <= d.Pos {
			t.Errorf("%s: its range is empty", d)
		}
		phrases := []string{message}
		for _, step := range d.Related {
			phrases = append(phrases, strings.TrimSuffix(strings.TrimPrefix(step.Message, "help: "), "; see cancellint explain "+d.rule))
			if d.pkg.Fset.File(step.Pos) == nil || !slices.Contains(d.pkg.CompiledGoFiles, d.pkg.Fset.File(step.Pos).Name()) {
				t.Errorf("%s: the step %q is outside its package, where editors cannot show it", d, step.Message)
			}
		}
		for _, phrase := range phrases {
			if fault := faultIn(phrase, d); fault != "" {
				t.Errorf("%s: %q %s", d, phrase, fault)
			}
		}
	}
}

var (
	leadingWord = regexp.MustCompile(`^\w*`)
	gapInText   = regexp.MustCompile(`^$|^ | $|  | ,|\n|%!|<nil>`)
)

// faultIn says how a message, step or advice breaks the conventions, or "".
func faultIn(phrase string, d diagnosis) string {
	switch {
	case gapInText.MatchString(phrase):
		return "has a name missing"
	case strings.ContainsAny(phrase[len(phrase)-1:], ".!?:"):
		return "ends in a stop"
	case unicode.IsUpper(rune(phrase[0])) && !isCode(leadingWord.FindString(phrase), d):
		return "starts with a capital that is not code"
	}
	return ""
}

func isCode(word string, d diagnosis) bool {
	for id := range d.pkg.TypesInfo.Uses {
		if id.Name == word {
			return true
		}
	}
	return false
}
