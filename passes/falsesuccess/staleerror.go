package falsesuccess

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// staleError is the return, on an expiry, of an earlier error that is nil by then.
var staleError = judge.Form{
	Name: "staleerror",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, c := range claims(f) {
			source := c.earlierSource()
			// A bare return names no error, so none has been mistaken for another.
			if source == nil || !c.isOwnReturn() || !f.Source.HasResults(c.ret.Pos()) {
				continue
			}
			f.Suspect(c.ret.Pos(), "when %s, the function returns an earlier error that is nil by now, so its caller takes that for success", f.Expiry(c.expiry)).
				Step(source, "the error comes from here, and was nil").Step(c.expiry, "the work is cut short here").Step(c.ret.Node, "and no error says so").
				Advise("%s", c.advice()).CausedAt(c.expiry.Site()).About(c.expiry.Pos()).
				Along(c.ret).Needs(f.GivesUp(c.expiry, judge.AtAll))
		}
	},
}

// earlierSource returns the earlier call, or the other case of the wait, that the returned error comes from; or nil.
func (c claim) earlierSource() *flow.Node {
	variable := lastOf(c.ret.Args)
	isCarriedRound := variable.Kind == flow.Choice && variable.Before(c.expiry) && c.expiry.Loop != nil
	if isCarriedRound && c.canSucceed() {
		return lifetime.First(c.expiry.Wait.Arms, func(arm *flow.Node) bool {
			return arm != c.expiry && arm.Op == flow.Recv && variable.MayBe(arm.Val)
		})
	}
	switch err := c.ret.Value(variable); {
	case err.Node == nil, err.Node == c.expiry:
	case err.Node.Wait == c.expiry.Wait, err.Kind == flow.Result && err.Node.Dominates(c.expiry):
		return err.Node
	}
	return nil
}
