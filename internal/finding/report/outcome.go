package report

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/promise"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// An Outcome is all that came of inspecting one package.
type Outcome struct {
	Findings []Finding
	Gaps     []Gap
	Models   []promise.Match

	// For the link: the package's outline, and the sites that are findings only if the whole program shows a defect there.
	Outline *outline.Package
	Latent  []Finding
}

// A Gap is a function that was not analysed.
type Gap struct {
	Pos  token.Pos
	Func string

	// Panic holds the value and the stack of a panic in cancellint's own code.
	// It is empty if the function was skipped for exceeding the limit on work.
	Panic string
}

// WithCrashes adds to gaps what an outline lacks. A function that has crashed the engine too is named once.
func WithCrashes(gaps []Gap, pkg *outline.Package) []Gap {
	for _, crash := range pkg.Crashes() {
		if !slices.ContainsFunc(gaps, func(g Gap) bool { return g.Pos == crash.Pos && g.Panic != "" }) {
			gaps = append(gaps, Gap{Pos: crash.Pos, Func: crash.Name, Panic: crash.Panic})
		}
	}
	return gaps
}
