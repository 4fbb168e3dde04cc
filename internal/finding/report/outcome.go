package report

import "go/token"

// An Outcome is all that came of inspecting one package.
type Outcome struct {
	Findings []Finding
	Gaps     []Gap
}

// A Gap is a function that was not analysed.
type Gap struct {
	Pos  token.Pos
	Func string

	// Panic holds the value and the stack of a panic in cancellint's own code.
	// It is empty if the function was skipped for exceeding the limit on work.
	Panic string
}
