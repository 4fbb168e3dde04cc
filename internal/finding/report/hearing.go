package report

// A Hearing is what the judge needs to decide a finding again, once it sees the whole program.
type Hearing struct {
	Package string // its import path

	// For a form that is traced through the program: the value in the package's outline at which it starts.
	Site int32 `json:",omitempty"`

	// For any other form: all the reasons, and whether stock go vet reports it.
	Reasons    []Reason `json:",omitempty"`
	VetReports bool     `json:",omitempty"`
}

// A Reason is one of the judge's grounds for a level. The lowest level that they allow is the finding's.
type Reason struct {
	Allows Level
	Text   string // a sentence

	// A yes to any of the Open questions overturns it. So does a no to all, unless it is Blind: something else is unknown too.
	Open  []Question `json:",omitempty"`
	Blind bool       `json:",omitempty"`
}

// A Question is one that a package cannot answer by itself.
type Question struct {
	Kind QuestionKind

	Func  string `json:",omitempty"`
	Line  int    `json:",omitempty"` // of the function literal in Func that is meant, if any
	Param string `json:",omitempty"` // for CanEnd: a parameter of the function, or else
	Home  string `json:",omitempty"` // a field or package variable

	Callee  string `json:",omitempty"` // for TakesLong and Heeds: what the function calls, unless that is a func value
	Package string `json:",omitempty"` // for IsProduction

	Ending  uint8 `json:",omitempty"` // for CanEnd: how the context must be able to end
	Failing bool  `json:",omitempty"` // for GoesOn: the function leaves with an error
}

// A QuestionKind says what is asked.
type QuestionKind uint8

// The kinds of question.
const (
	CanEnd   QuestionKind = iota
	IsRemade              // for CanEnd, of a context that the function makes to be cancelled
	Repeats
	FailsAgain // as Repeats, but the program must show it
	GoesOn
	StopsMidRun     // the function, which stops a worker, runs other than at the end of the process
	LacksOuterLimit // some caller waits for the function with no time limit
	IsRequests      // the context is that of a request
	TakesLong
	Outstays // as TakesLong, for a call that is not given the context
	IsServed // the function runs for every request
	IsProduction
	LacksFallback // no gin engine has ContextWithFallback
	Heeds         // a call can notice the end of its context
	FailsByEnd    // and can fail for that reason
	LacksLease    // a lock that a call gives back would not lapse by itself
	IsTrusted     // a caller takes the function's word that it has succeeded
)
