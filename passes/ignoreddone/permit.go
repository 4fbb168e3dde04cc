package ignoreddone

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// permit is a wait for a permit that is cancelled, and a permit that is given back all the same.
var permit = judge.Form{
	Name: "permit",
	Harm: judge.BrokenLimit,
	Find: func(f *judge.Function) {
		claims := map[*flow.Node][]lifetime.Claim{}
		for _, claim := range lifetime.Claims(f.Graph) {
			if claim.Limits() {
				claims[claim.Wait] = append(claims[claim.Wait], claim)
			}
		}
		for _, arm := range notices(f) {
			for _, claim := range claims[arm.Wait] {
				release := unearnedRelease(arm, claim)
				if release == nil {
					continue
				}
				f.Suspect(arm.Site(), "when %s first, the code goes on without %s, and gives it back all the same", f.Expiry(arm), f.Claimed(claim)).
					Step(arm, "the wait can end here, with nothing taken").StepAt(release.Site(), "this counts on having it").
					Advise("stop if the wait fails").Fix("Break out of the loop", labelBreak(f.Source, arm)).
					Along(release).Needs(f.GivesUp(arm, judge.AtAll))
			}
		}
	},
}

// unearnedRelease returns a path from the arm to where the claim is given back or handed over, or nil.
func unearnedRelease(arm *flow.Node, claim lifetime.Claim) *flow.Path {
	if lifetime.AnyBelow(arm, lifetime.Is(flow.Test)) {
		return nil // the code asks which way the context has ended, and so has thought about it
	}
	carriers := claim.Carriers()
	gives := func(p *flow.Path) bool {
		handsOver := func(t *flow.Task) bool { return lifetime.HandsOver(p.Node, t) }
		if claim.GivenBack(p.Node) {
			return !isOwedByEarlierPass(p) && !goesByList(p, claim)
		}
		return slices.ContainsFunc(carriers, handsOver) && !isOwedByEarlierPass(p)
	}
	retakes := func(p *flow.Path) bool { return p.Node == arm.Wait || claim.Retaken(p.Node) }
	asksIfHeld := func(n *flow.Node) bool { return lifetime.ReadsState(n) && !claim.Precedes(n) || examinesResult(n, arm) }

	release := flow.From(arm).Search(gives, retakes)
	switch {
	case release == nil:
		return nil
	case !lifetime.Near(release.Node) || !flow.Own(arm, release.Node):
		return nil // it is a callee's affair
	case followsLoop(release, arm.Loop), release.Passes(asksIfHeld):
		return nil
	}
	return release
}

// followsLoop reports whether a release comes after one of the function's loops, and so is of something taken before it.
func followsLoop(release *flow.Path, loop *flow.Loop) bool {
	if loop == nil || !loop.Head.Frame.Own {
		return false
	}
	return !loop.Contains(release.Node) && release.Deferred == nil
}

// isOwedByEarlierPass reports whether a path has reached a call that a loop defers, but not by way of the defer statement.
func isOwedByEarlierPass(p *flow.Path) bool {
	return p.Deferred != nil && p.Deferred.Loop != nil && p.Last(lifetime.Among(p.Deferred)) == nil
}

// goesByList reports whether a release takes its permit from a list of those that were had, to which the path has added nothing.
func goesByList(release *flow.Path, claim lifetime.Claim) bool {
	owners := release.Obj.Owners()
	i := slices.IndexFunc(owners, lifetime.IsElement)
	if i < 0 {
		return false
	}
	lists := func(n *flow.Node) bool { return n.Op == flow.Put && owners[i].Args[0].MayBe(n.Obj) }
	listsClaim := func(n *flow.Node) bool { return lists(n) && claim.Precedes(n) }
	return lifetime.Any(claim.On.Keepers(), listsClaim) && !release.Passes(lists)
}

// examinesResult reports whether n tests the data that the callee with the arm has given, which may be a mark of failure.
func examinesResult(n, arm *flow.Node) bool {
	call := arm.Frame.Entered()
	if call == nil || len(call.Results) != 1 || !isData(call.Func.Results[0]) {
		return false
	}
	return n.Op == flow.Assume && n.Frame.Own && n.Obj.DependsOn(call.Results[0].MayBe)
}
