// Package record defines what the vet tool tells the command about a package.
//
// go vet's own JSON has no place for advice, gaps or the fact that a package
// was looked at. The go command caches and passes on whatever a tool prints,
// so when the command runs go vet, the tool prints a [Unit] instead.
package record

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/promise"
	"github.com/cancellint/cancellint/internal/finding/report"
)

// The flags with which the command asks the tool for records.
// They are part of the go command's cache key.
const (
	// OriginsFlag lists, with commas between them, the origins whose packages
	// get a full record, even when go vet wants only their facts. The cache key
	// leaves that wish out, so it must not change what the tool prints.
	OriginsFlag = "cancellint.origins"

	// TestsFlag says that a package with tests of its own is only ever asked for
	// together with them, so that it needs no record without them.
	TestsFlag = "cancellint.tests"

	// AttemptFlag does nothing but change the key.
	AttemptFlag = "cancellint.attempt"
)

// ModelsFlag holds the user's models. Users of plain go vet give it too.
const ModelsFlag = "models"

// Std is the origin of the standard library.
const Std = "std"

// Local, as a wanted origin, stands for all modules outside the module cache and vendor directories.
const Local = "local"

// Origin names the body of code that a package belongs to: as a rule, its module.
func Origin(importPath, module string, inGOROOT bool) string {
	switch {
	case inGOROOT && strings.HasPrefix(importPath, "cmd/"):
		return "cmd"
	case inGOROOT:
		return Std
	}
	return cmp.Or(module, "none")
}

// A Unit is the record of one package, with or without its tests.
// One with very many findings comes as several with the same ID.
//
// Its file names are relative to the package's directory, because under
// -trimpath one cache entry serves every copy of the source.
type Unit struct {
	ID
	Findings []Finding `json:",omitempty"`
	Gaps     []Gap     `json:",omitempty"`

	Models []promise.Match `json:",omitempty"`

	Module  string `json:",omitempty"`
	Outline []byte `json:"-"` // encoded
}

// An ID tells a package from its test variant.
type ID struct {
	Package string
	Tests   bool
}

// A Finding is a finding of any rule, whether that is on or not.
type Finding struct {
	Rule string
	Span
	Message string
	Steps   []Step
	Advice  string
	Fix     *Fix

	Form    string
	Level   report.Level
	Because []string
	Cause   *Span // the same for all the sites of one defect, if it can have several

	// Hearing is set if the link may change the finding. One with no Level stands only if the link shows its defect.
	Hearing *report.Hearing `json:",omitempty"`

	While []string // for a finding about a directive: see report.Notice

	Identity Identity
	Others   []Identity // what it would be at its cause and at each of its other places
	Site     Site
}

// An Identity knows a finding by its line. SARIF's fingerprint and version 1
// of the baseline are made of it, so what it holds must never change.
type Identity struct {
	File     string `json:"file"` // the package's import path and the file's name
	Function string `json:"function"`
	Rule     string `json:"rule"`
	Code     string `json:"code"` // its line, without comments and spacing
}

// A Site knows a finding by its statement and the code around that, which tells
// one "return err" from another. Its digests disregard comments and layout.
type Site struct {
	File     string // the package's import path and the file's name
	Function string // or the package variable that holds a function literal
	Code     string // the statement, without the blocks in it
	Within   string // a digest of the branches and loops around it, and of its cause

	Above, Below []string // digests of the statements on each side, nearest first
}

// A Span is a stretch of a file. Lines and columns start at 1, and columns count bytes.
type Span struct {
	File               string
	Line, Column       int
	EndLine, EndColumn int
}

// A Step is one place on the way to the harm.
type Step struct {
	Span
	Text string
}

// A Fix is a set of edits to one file, to be made together or not at all.
type Fix struct {
	Message string
	File    string
	Digest  string // of the content that the edits are meant for
	Edits   []Edit
}

// An Edit replaces the bytes from Start up to End.
type Edit struct {
	Start, End int
	Text       string
}

// A Gap is a function that was not analysed: see report.Gap.
type Gap struct {
	Span
	Func  string
	Panic string
}

// Compare orders spans by where they start.
func (s Span) Compare(t Span) int {
	return cmp.Or(cmp.Compare(s.File, t.File), cmp.Compare(s.Line, t.Line), cmp.Compare(s.Column, t.Column))
}

// Sorted puts findings in the order of their places, and removes repeats.
func Sorted(findings []Finding) []Finding {
	cause := func(f Finding) Span { return *cmp.Or(f.Cause, &f.Span) }
	compare := func(a, b Finding) int {
		return cmp.Or(a.Compare(b.Span), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message), cause(a).Compare(cause(b)))
	}
	slices.SortFunc(findings, compare)
	return slices.CompactFunc(findings, func(a, b Finding) bool { return compare(a, b) == 0 })
}

// Digest returns the value of [Fix.Digest] for a file's content.
func Digest(content []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(content))
}
