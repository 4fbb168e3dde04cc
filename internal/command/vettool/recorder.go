package vettool

import (
	"cmp"
	"go/token"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/promise"
	"github.com/cancellint/cancellint/internal/finding/baseline"
	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/finding/source"
	"github.com/cancellint/cancellint/internal/link/outline"
	"github.com/cancellint/cancellint/passes"
)

// Every rule requires the screening, that the inspection, and that the engine.
var (
	screening = passes.Uncancelled.Requires[0]
	engine    = screening.Requires[0].Requires[0]
)

// recorder returns an analyzer that stands in for all the rules, and prints the package's record.
func recorder(cfg *unitchecker.Config) *analysis.Analyzer {
	return after(screening, func(pass *analysis.Pass, verdict *report.Verdict) error {
		return printRecord(cfg, pass, verdict)
	})
}

// importRecorder returns an analyzer for a package that is only imported. It runs no rule, and
// prints a record only if the package is the user's own, which the link needs, bears on a model, or has lost facts to a crash.
func importRecorder(cfg *unitchecker.Config, isOwn bool) *analysis.Analyzer {
	return after(engine, func(pass *analysis.Pass, load func() *flow.Package) error {
		verdict := &report.Verdict{Gaps: slices.DeleteFunc(load().Gaps, func(g report.Gap) bool { return g.Panic == "" })}
		verdict.Models = promise.Matches(pass.Pkg)
		if isOwn {
			verdict.Outline = outline.Of(pass.Fset, pass.Pkg, pass.TypesInfo, pass.Files)
			verdict.Gaps = report.WithCrashes(verdict.Gaps, verdict.Outline)
		} else if len(verdict.Gaps) == 0 && verdict.Models == nil {
			return nil
		}
		return printRecord(cfg, pass, verdict)
	})
}

func after[Result any](required *analysis.Analyzer, run func(*analysis.Pass, Result) error) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     "cancellint",
		Requires: []*analysis.Analyzer{required},
		Run: func(pass *analysis.Pass) (any, error) {
			return nil, run(pass, pass.ResultOf[required].(Result))
		},
	}
}

// A record with more findings than this is printed in parts, so that no process holds all its text.
const findingsAtOnce = 1000

func printRecord(cfg *unitchecker.Config, pass *analysis.Pass, verdict *report.Verdict) error {
	unit := record.Unit{ID: record.ID{Package: cfg.ImportPath, Tests: slices.ContainsFunc(cfg.GoFiles, isTest)}}
	for f := range Findings(pass, cfg.Dir, verdict) {
		if unit.Findings = append(unit.Findings, f); len(unit.Findings) == findingsAtOnce {
			if err := record.Write(os.Stdout, unit); err != nil {
				return err
			}
			unit.Findings = nil
		}
	}
	if verdict.Outline != nil {
		var err error
		if unit.Outline, err = verdict.Outline.Encode(); err != nil {
			return err
		}
	}
	unit.Models = verdict.Models
	if cfg.Module != nil {
		unit.Module = cfg.Module.Path
	}
	l := &locator{pass: pass, dir: cfg.Dir}
	for _, g := range verdict.Gaps {
		unit.Gaps = append(unit.Gaps, record.Gap{Span: l.span(g.Pos, g.Pos), Func: g.Func, Panic: g.Panic})
	}
	return record.Write(os.Stdout, unit)
}

func isTest(file string) bool { return strings.HasSuffix(file, "_test.go") }

// A locator turns positions, which mean nothing outside this process, into places in files.
type locator struct {
	pass    *analysis.Pass
	dir     string
	files   source.Files
	survey  *baseline.Survey
	digests map[*token.File]string
}

// Findings returns a package's findings as they are recorded, with file names from dir, or absolute if that is "".
func Findings(pass *analysis.Pass, dir string, verdict *report.Verdict) iter.Seq[record.Finding] {
	l := &locator{pass: pass, dir: dir, digests: map[*token.File]string{}, survey: baseline.NewSurvey(pass.Fset, pass.Files)}
	return func(yield func(record.Finding) bool) {
		for _, f := range slices.Concat(verdict.Findings, verdict.Latent) {
			if !yield(l.finding(f)) {
				return
			}
		}
		for _, n := range verdict.Notices {
			f := l.finding(n.Finding)
			if f.While = n.While; !yield(f) {
				return
			}
		}
	}
}

func (l *locator) finding(f report.Finding) record.Finding {
	r := record.Finding{
		Rule:    f.Rule,
		Span:    l.span(f.Pos, f.End),
		Message: f.Message,
		Advice:  f.Advice,
		Fix:     l.fix(f.Fix),
		Form:    f.Form,
		Level:   f.Level,
		Because: f.Because,
		Hearing: f.Hearing,
	}
	if f.Cause.IsValid() {
		r.Cause = new(l.span(f.Cause, f.Cause))
	}
	r.Identity, r.Site = l.identity(f.Rule, f.Pos), l.survey.Site(f.Pos, f.Cause)
	others := append([]token.Pos{f.Cause}, f.Defect...)
	for _, s := range f.Steps {
		if s.Pos.IsValid() {
			r.Steps = append(r.Steps, record.Step{Span: l.span(s.Pos, s.End), Text: s.Text})
			others = append(others, s.Pos)
		}
	}
	for _, pos := range others {
		if pos.IsValid() {
			r.Others = append(r.Others, l.identity(f.Rule, pos))
		}
	}
	return r
}

// identity leaves it to the command to put the import path before the file's name.
func (l *locator) identity(rule string, pos token.Pos) record.Identity {
	at := l.pass.Fset.Position(pos)
	line, _ := l.files.Line(at.Filename, at.Line)
	return record.Identity{File: l.relative(at.Filename), Function: l.survey.Function(pos), Rule: rule, Code: source.Code(line)}
}

// span follows //line comments, as the compiler does.
func (l *locator) span(pos, end token.Pos) record.Span {
	from, to := l.position(pos), l.position(max(pos, end))
	if to.Filename != from.Filename || to.Line < from.Line {
		to = from
	}
	return record.Span{File: l.relative(from.Filename), Line: from.Line, Column: from.Column, EndLine: to.Line, EndColumn: to.Column}
}

func (l *locator) position(pos token.Pos) token.Position {
	p := l.pass.Fset.Position(pos)
	p.Column = cmp.Or(p.Column, l.pass.Fset.PositionFor(pos, false).Column) // a //line comment may give none
	return p
}

func (l *locator) relative(file string) string {
	if rel, err := filepath.Rel(l.dir, file); err == nil {
		return rel
	}
	return file
}

// digest returns that of a file's content, or "" if it cannot be read as it was parsed. Each file is read once.
func (l *locator) digest(file *token.File) string {
	digest, ok := l.digests[file]
	if !ok {
		if content, err := os.ReadFile(file.Name()); err == nil && len(content) == file.Size() {
			digest = record.Digest(content)
		}
		l.digests[file] = digest
	}
	return digest
}

// fix returns nil unless all the edits are in one file that can be read.
func (l *locator) fix(fix *analysis.SuggestedFix) *record.Fix {
	if fix == nil || len(fix.TextEdits) == 0 {
		return nil
	}
	file := l.pass.Fset.File(fix.TextEdits[0].Pos)
	if file == nil || l.digest(file) == "" {
		return nil
	}
	r := &record.Fix{Message: fix.Message, File: l.relative(file.Name()), Digest: l.digest(file)}
	for _, e := range fix.TextEdits {
		if l.pass.Fset.File(e.Pos) != file {
			return nil
		}
		r.Edits = append(r.Edits, record.Edit{Start: file.Offset(e.Pos), End: file.Offset(max(e.Pos, e.End)), Text: string(e.NewText)})
	}
	return r
}
