package render

import (
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"honnef.co/go/tools/sarif"

	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/finding/source"
	"github.com/cancellint/cancellint/passes"
)

// These types add to package sarif what it lacks. A field of theirs hides the embedded one of the same name.
type (
	sarifLog struct {
		sarif.Log
		Runs []sarifRun `json:"runs"`
	}
	sarifRun struct {
		sarif.Run
		Tool       sarifTool     `json:"tool"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"` // to leave it out would say that the tool did not run
	}
	sarifTool struct {
		Driver sarifDriver `json:"driver"`
	}
	sarifDriver struct {
		sarif.ToolComponent
		Rules []sarifRule `json:"rules"`
	}
	sarifRule struct {
		sarif.ReportingDescriptor
		FullDescription sarif.Message `json:"fullDescription"`
	}
	sarifResult struct {
		sarif.Result
		CodeFlows           []codeFlow        `json:"codeFlows,omitempty"`
		PartialFingerprints map[string]string `json:"partialFingerprints"`
	}
	codeFlow struct {
		ThreadFlows []threadFlow `json:"threadFlows"`
	}
	threadFlow struct {
		Locations []flowLocation `json:"locations"`
	}
	flowLocation struct {
		Location sarif.Location `json:"location"`
	}
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

func (r *Report) sarif(out io.Writer) error {
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{sarif.ToolComponent{Name: "cancellint", Version: r.Version, InformationURI: report.HomeURL}, sarifRules()}
	run.Invocations = []sarif.Invocation{{ExecutionSuccessful: r.Complete}}
	seen := map[record.Identity]int{}
	for _, f := range r.Findings {
		seen[f.Identity]++
		run.Results = append(run.Results, r.sarifResult(f, seen[f.Identity]))
	}
	return writeJSON(out, sarifLog{sarif.Log{Version: sarif.Version, Schema: sarifSchema}, []sarifRun{run}}, "  ")
}

func sarifRules() (rules []sarifRule) {
	add := func(name, summary string, help sarif.Message) {
		rule := sarif.ReportingDescriptor{
			ID:                   name,
			ShortDescription:     sarif.Message{Text: summary},
			Help:                 help,
			HelpURI:              report.URL(name),
			DefaultConfiguration: sarif.ReportingConfiguration{Enabled: true, Level: sarif.Warning},
		}
		full := fmt.Sprintf("Reports where %s. For the harm and the cure, run: %s", summary, report.Explain(name))
		rules = append(rules, sarifRule{rule, sarif.Message{Text: full}})
	}
	for _, page := range passes.Pages() {
		add(page.Name, page.Summary, sarif.Message{Text: page.Text(), Markdown: page.BareMarkdown()})
	}
	add(report.DirectiveRule, "a directive is malformed, or silences nothing", sarif.Message{Text: report.DirectiveHelp, Markdown: report.DirectiveHelp})
	return rules
}

// sarifResult describes the nth finding that has its identity.
func (r *Report) sarifResult(f record.Finding, nth int) sarifResult {
	text := f.Message
	for _, remark := range r.remarks(f) {
		text += "\n" + remark.String()
	}
	id := f.Identity
	digest := record.Digest(fmt.Appendf(nil, "%q %q %q %q", id.File, id.Function, id.Rule, id.Code))
	fingerprint := fmt.Sprintf("%.32s:%d", digest, nth)
	result := sarifResult{
		Result: sarif.Result{
			RuleID:       f.Rule,
			Kind:         sarif.Fail,
			Level:        f.Level.String(), // SARIF has the same three
			Message:      *sarifMessage(text),
			Locations:    []sarif.Location{{PhysicalLocation: r.sarifPlace(f.Span)}},
			Suppressions: []sarif.Suppression{},
		},
		// GitHub's code scanning reads only the second.
		PartialFingerprints: map[string]string{"cancellint/v1": fingerprint, "primaryLocationLineHash": fingerprint},
	}
	var path threadFlow
	for _, s := range f.Steps {
		path.Locations = append(path.Locations, flowLocation{sarif.Location{Message: sarifMessage(s.Text), PhysicalLocation: r.sarifPlace(s.Span)}})
	}
	if path.Locations != nil {
		result.CodeFlows = []codeFlow{{[]threadFlow{path}}}
	}
	if f.Fix != nil {
		result.Fixes = []sarif.Fix{r.sarifFix(f.Fix)}
	}
	return result
}

func (r *Report) sarifFix(fix *record.Fix) sarif.Fix {
	change := sarif.ArtifactChange{ArtifactLocation: r.sarifFile(fix.File)}
	for _, e := range fix.Edits {
		s := record.Span{File: fix.File}
		s.Line, s.Column = r.files.Position(fix.File, e.Start)
		s.EndLine, s.EndColumn = r.files.Position(fix.File, e.End)
		change.Replacements = append(change.Replacements, sarif.Replacement{
			DeletedRegion:   r.sarifPlace(s).Region,
			InsertedContent: sarif.ArtifactContent{Text: e.Text},
		})
	}
	return sarif.Fix{Description: *sarifMessage(fix.Message), ArtifactChanges: []sarif.ArtifactChange{change}}
}

func (r *Report) sarifPlace(s record.Span) sarif.PhysicalLocation {
	s = r.wide(s)
	return sarif.PhysicalLocation{
		ArtifactLocation: r.sarifFile(s.File),
		Region:           sarif.Region{StartLine: s.Line, StartColumn: s.Column, EndLine: s.EndLine, EndColumn: s.EndColumn},
	}
}

func (r *Report) sarifFile(file string) sarif.ArtifactLocation {
	uri := url.URL{Path: r.slashed(file)}
	if !filepath.IsAbs(source.Short(r.Dir, file)) {
		return sarif.ArtifactLocation{URI: uri.String(), URIBaseID: "%SRCROOT%"}
	}
	uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	return sarif.ArtifactLocation{URI: uri.String()}
}

// sarifMessage keeps code such as handlers[i](ctx) from being read as a link, and T{0} as a placeholder.
func sarifMessage(text string) *sarif.Message {
	text = strings.NewReplacer("{", "{{", "}", "}}").Replace(source.PrintableLines(text))
	if strings.Contains(text, "](") {
		text = strings.NewReplacer("[", `\[`, "]", `\]`).Replace(text)
	}
	return &sarif.Message{Text: text}
}
