package latewait

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// pipes is a late wait for a command that was killed, whose children may have inherited its pipes.
var pipes = judge.Form{
	Name: "pipes",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		isBeyondKill := func(request *flow.Node) bool { return models.PackageOf(request.Name) != "os" }
		for _, a := range missedDeadlines(f) {
			if len(a.requests) == 0 || lifetime.Any(a.requests, isBeyondKill) {
				continue // nothing is killed, or the children may be too
			}
			if run := a.heldAt(awaitsPipes); run != nil {
				a.suspect(reason{keptPipes, run, "this waits for the pipes to close", "set WaitDelay on the command"})
			}
		}
	},
}

const keptPipes = "the command's children can keep its pipes open"

// awaitsPipes reports whether n waits for a command whose output is copied through a pipe, with no limit on the wait for that.
func awaitsPipes(n *flow.Node) bool {
	if n.Op != flow.Call || n.Model.Fails != models.Killed {
		return false
	}
	command := n.Args[0]
	if slices.ContainsFunc(command.Alts(), func(v *flow.Value) bool { return v.Kind != flow.Result && v.Kind != flow.Zero }) {
		return false // whoever made it may have set WaitDelay
	}
	piped := !slices.Contains([]string{"Run", "Wait"}, models.Member(n.Name))
	for _, field := range command.Parts() {
		for _, store := range field.Stores() {
			switch models.Member(field.Name) {
			case "WaitDelay":
				return false
			case "Stdout", "Stderr":
				piped = piped || !slices.Contains([]string{"os.File", ""}, store.Val.Type())
			}
		}
	}
	return piped
}
