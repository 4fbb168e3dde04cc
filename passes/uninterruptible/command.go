package uninterruptible

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// command is a process that is run without the context.
var command = judge.Form{
	Name: "command",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, c := range blindCalls(f) {
			if c.isCommand() && !isLeftToFinish(f, c) {
				c.offerFix(f, suspectCommand(f, c))
			}
		}
	},
}

func suspectCommand(f *judge.Function, c blindCall) *judge.Candidate {
	needed := judge.AtAll
	if namesProgram(c.Node) && lifetime.FromCaller(c.ctx) != nil {
		needed = judge.MidRun // the interrupt that ends a program reaches its tools too
	}
	return c.suspect(f, "the command runs on after cancellation", adviseTwin(c.Node)).Needs(f.TakesLong(c.blocking), f.CanEnd(c.ctx, needed))
}

// namesProgram reports whether a command's program is a constant.
func namesProgram(made *flow.Node) bool {
	return !slices.ContainsFunc(made.Args[0].Alts(), func(program *flow.Value) bool {
		if program.Kind == flow.Result && program.Node.Model.Has(models.Locates) {
			program = program.Node.Args[0]
		}
		return program.Kind != flow.Const
	})
}
