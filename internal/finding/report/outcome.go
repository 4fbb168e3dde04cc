package report

import (
	"go/token"

	"github.com/cancellint/cancellint/internal/link/outline"
)

// An Outcome is all that came of inspecting one package.
type Outcome struct {
	Findings []Finding
	Gaps     []Gap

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
