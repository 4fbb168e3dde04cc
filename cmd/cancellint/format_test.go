package main

import (
	"encoding/json"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// awkward is a name that each format has to escape in its own way.
const awkward = "café, 100% & more.go"

type place struct {
	File, Message string
	Line, Column  int
}

type jsonFinding struct {
	place
	Rule, Advice, URL string
	Steps             []place
}

func (p *project) findings(args ...string) (found []jsonFinding) {
	p.Helper()
	for line := range strings.Lines(p.lint(append(args, "-format", "JSON")...).stdout) {
		found = append(found, decode[jsonFinding](p, line))
	}
	return found
}

func decode[T any](p *project, text string) (value T) {
	p.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		p.Fatalf("%v in\n%s", err, text)
	}
	return value
}

func TestJSON(t *testing.T) {
	p := newProject(t, files{"a/" + awkward: leaky("a") + leakyFunc("Other")})
	found := p.findings()
	if len(found) != 2 {
		t.Fatalf("found %+v, want two", found)
	}
	f := found[0]
	if f.Rule != "uncancelled" || f.File != "a/"+awkward || f.Line != 6 || f.Advice == "" || !strings.HasSuffix(f.URL, "/uncancelled.md") || len(f.Steps) == 0 {
		t.Errorf("found %+v", f)
	}
	text := p.lint().prints(f.Message, f.Advice)
	for _, s := range f.Steps {
		if s.File != f.File || s.Line == 0 || s.Column == 0 || s.Message == "" {
			t.Errorf("step %+v", s)
		}
		text.prints(s.Message)
	}
	p.lint("-format", "json").exits(1)
}

// The module is not published, so a link to it may stand only in the fields that are there to hold one.
func TestNoAdviceDependsOnALink(t *testing.T) {
	p := newProject(t, files{"a.go": leaky("m") + "\n//cancellint:ignore\n"})
	linkField := regexp.MustCompile(`"(url|helpUri|informationUri)": ?"[^"]*"`)
	outputs := map[string]string{"go vet": p.vet().stderr}
	for _, format := range []string{"text", "json", "sarif", "github"} {
		outputs[format] = linkField.ReplaceAllString(p.lint("-format", format).stdout, "")
	}
	for name, text := range outputs {
		for _, rule := range []string{"uncancelled", "directive"} {
			if !strings.Contains(text, "cancellint explain "+rule) {
				t.Errorf("%s does not say how to read about %s:\n%s", name, rule, text)
			}
		}
	}
	for _, topic := range []string{"uncancelled", "directive", "skipped", "crash", "models"} {
		outputs["explain "+topic] = p.lint("explain", topic).exits(0).stdout
	}
	for name, text := range outputs {
		if strings.Contains(text, "github.com/cancellint") {
			t.Errorf("%s links to the module:\n%s", name, text)
		}
	}
}

func TestGitHub(t *testing.T) {
	p := newProject(t, files{"a/" + awkward: leaky("a"), "b/b.go": "package b\n\n//cancellint:ignore 100%0A why\n"})
	r := p.lint("-format", "github").exits(1)
	want := regexp.MustCompile(`\A::warning file=a/café%2C 100%25 & more.go,line=6,col=\d+,endColumn=\d+,title=cancellint uncancelled::.+%0Aa/café, 100%25 & more.go:6: .+%0Ahelp: .+
::warning file=b/b.go,line=3,col=1,endColumn=31,title=cancellint directive::.+"100%250a".+\n\z`)
	if !want.MatchString(r.stdout) {
		r.errorf("want %s", want)
	}
	p.in("b").with("GITHUB_WORKSPACE="+p.dir).lint("-format", "github").prints("file=b/b.go,")
}

type sarifRegion struct{ StartLine, StartColumn, EndLine, EndColumn int }

type sarifRun struct {
	Tool struct {
		Driver struct{ Rules []sarifRule }
	}
	Invocations []struct{ ExecutionSuccessful bool }
	Results     []struct {
		RuleID    string
		Locations []struct {
			PhysicalLocation struct{ ArtifactLocation struct{ URI string } }
		}
		CodeFlows           []any
		PartialFingerprints map[string]string
		Fixes               []struct {
			ArtifactChanges []struct {
				Replacements []struct {
					DeletedRegion   sarifRegion
					InsertedContent struct{ Text string }
				}
			}
		}
	}
}

type sarifRule struct {
	ID                    string
	Help, FullDescription struct{ Text, Markdown string }
}

// sarif checks the command's output against the schema that OASIS publishes, which gosec's module carries.
func (p *project) sarif(status int) sarifRun {
	p.Helper()
	gosec := decode[struct{ Dir string }](p, p.run("go", "mod", "download", "-json", "github.com/securego/gosec/v2@v2.29.0").exits(0).stdout)
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join(gosec.Dir, "report/sarif/testdata/sarif-schema-2.1.0.json"))
	p.must(err)
	log := p.lint("-format", "sarif").exits(status).stdout
	p.must(schema.Validate(decode[any](p, log)))
	return decode[struct{ Runs []sarifRun }](p, log).Runs[0]
}

func TestSARIF(t *testing.T) {
	p := newProject(t, files{awkward: leaky("m") + leakyFunc("Other") + "\n//cancellint:ignore\n"})
	run := p.sarif(1)
	if len(run.Results) != 3 || !run.Invocations[0].ExecutionSuccessful {
		t.Fatalf("got %+v", run.Results)
	}
	for _, r := range run.Results {
		if !slices.ContainsFunc(run.Tool.Driver.Rules, func(rule sarifRule) bool { return rule.ID == r.RuleID && rule.Help.Text != "" }) {
			t.Errorf("no help for %s", r.RuleID)
		}
		if uri, err := url.Parse(r.Locations[0].PhysicalLocation.ArtifactLocation.URI); err != nil || uri.Path != awkward {
			t.Errorf("the file is %v (%v)", uri, err)
		}
	}
	if run.Results[0].CodeFlows == nil {
		t.Error("no code flow")
	}

	for _, rule := range run.Tool.Driver.Rules {
		whole := rule.ID == "directive" || strings.Count(rule.Help.Markdown, "```go") >= 2
		if !whole || strings.Contains(rule.Help.Markdown, ".md)") || rule.FullDescription.Text == "" {
			t.Errorf("%s lacks a page that stands by itself: %+v", rule.ID, rule)
		}
	}
	if prints := run.Results[0].PartialFingerprints; prints["primaryLocationLineHash"] != prints["cancellint/v1"] {
		t.Errorf("code scanning cannot read the fingerprints %v", prints)
	}
	fingerprint := func(run sarifRun, i int) string { return run.Results[i].PartialFingerprints["cancellint/v1"] }
	moved := newProject(t, files{awkward: "\n\n" + leaky("m")}).sarif(1)
	if fingerprint(run, 0) != fingerprint(moved, 0) || fingerprint(run, 0) == fingerprint(run, 1) {
		t.Errorf("fingerprints: %s, moved %s, other %s", fingerprint(run, 0), fingerprint(moved, 0), fingerprint(run, 1))
	}
}

func TestSARIFWithoutFindings(t *testing.T) {
	p := newProject(t, files{"a.go": sound("m")})
	if run := p.sarif(0); run.Results == nil || len(run.Results) > 0 {
		t.Errorf("results are %#v, want an empty list", run.Results)
	}
	p.write(files{"a.go": "package m\n\nvar n int = missing\n"})
	if p.sarif(2).Invocations[0].ExecutionSuccessful {
		t.Error("a failed run is marked as successful")
	}
}

func TestSARIFFixCountsAsEditorsDo(t *testing.T) {
	program := edit(leaky("m"), discard, "/* é𝄞 */ "+discard)
	p := newProject(t, files{"a.go": program})
	text := utf16.Encode([]rune(program))
	offset := func(line, column int) int {
		above := strings.Join(strings.SplitAfter(program, "\n")[:line-1], "")
		return len(utf16.Encode([]rune(above))) + column - 1
	}
	for _, r := range slices.Backward(p.sarif(1).Results[0].Fixes[0].ArtifactChanges[0].Replacements) {
		d := r.DeletedRegion
		text = slices.Replace(text, offset(d.StartLine, d.StartColumn), offset(d.EndLine, d.EndColumn), utf16.Encode([]rune(r.InsertedContent.Text))...)
	}
	p.write(files{"a.go": string(utf16.Decode(text))})
	p.lint().reports()
}

func TestSourceCannotActOnTheTerminal(t *testing.T) {
	r := newProject(t, files{"a.go": edit(leaky("m"), discard, discard+" // \x1b[2J")}).lint().reports("a.go:6 uncancelled")
	if strings.Contains(r.stdout, "\x1b") {
		r.errorf("want no escape character")
	}
}

func TestNamesCannotActOnStandardError(t *testing.T) {
	p := newProject(t, files{"a.go": leaky("m")})
	p.lint("-write-baseline", "a\u202eb").exits(0).says("to a\uFFFDb")
	p.lint("-baseline", "gone\x1b[2J").exits(2).says("gone\uFFFD[2J")
}
