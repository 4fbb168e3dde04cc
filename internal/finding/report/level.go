package report

// A Level says how much a finding asks of its reader.
type Level int

// The levels, lowest first.
const (
	Note    Level = iota + 1 // shown only with -strict
	Warning                  // the path is real, but the harm is bounded or not shown to happen
	Error                    // there is evidence that serious harm happens
)

func (l Level) String() string {
	return [...]string{Note: "note", Warning: "warning", Error: "error"}[l]
}
