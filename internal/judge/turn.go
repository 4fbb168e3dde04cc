package judge

import (
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// CanTurn is GivesUp for a branch of any kind, in any function of the package: can the code go this way?
func (f *Function) CanTurn(turn *flow.Node) Answer {
	switch {
	case turn.Graph() != f.Graph:
		return unknown("Whether the other task goes this way cannot be seen from here.")
	case turn.Context() != nil, turn.Op == flow.Recv && turn.Timed():
		return f.GivesUp(turn, AtAll)
	case isStopSignal(turn) && followsLockedTest(turn):
		return no("A flag was tested under a lock that is still held, which is how a stop is kept out.")
	case lifetime.NeverRefuses(turn):
		return no("The pool waits for room and is never closed, so it refuses nothing.")
	case findsNewObjectStopped(turn):
		return no("The callee goes by a flag of an object that was only just made, and that nothing has had the chance to stop.")
	case turn.Op == flow.Assume && !turn.Holds && turn.Local() && f.Source.IsLastOfAllCases(turn.Pos()):
		return no("The switch has a case for every constant of its type.")
	case findsUnexplainedNil(turn):
		return no("The branch is for a nil from another package, and nothing shows that the call ever gives one.")
	}
	return yes("The code has a branch for this very case.")
}

// findsUnexplainedNil reports whether the package's own test takes what another package gives to be nil, with no sight of a nil.
func findsUnexplainedNil(turn *flow.Node) bool {
	if turn.Op != flow.Assume || turn.Holds || !turn.Local() {
		return false
	}
	if class := turn.Obj.Class; class.Scalar() || class == sketch.Error {
		return false
	}
	own := models.PackageOf(turn.Graph().Func.Name)
	return !slices.ContainsFunc(turn.Obj.Alts(), func(alt *flow.Value) bool { return alt.Kind == flow.Zero || !comesFromOutside(alt, own) })
}

// comesFromOutside reports whether v is made in another package's code, or is the only result of a function there.
// An interface's method and the standard library are left out, since a nil is then a part of the contract.
func comesFromOutside(v *flow.Value, own string) bool {
	if v.Frame != nil && !v.Frame.Func.Pos.IsValid() {
		return true
	}
	if v.Kind != flow.Result || len(v.Node.Results) != 1 {
		return false
	}
	pkg := models.PackageOf(v.Node.Name)
	return v.Node.Name != "" && v.Node.Flags&sketch.Invoke == 0 && pkg != own && !models.InStandardLibrary(pkg)
}

// findsNewObjectStopped reports whether a callee finds a flag set, in an object that the function has made and kept to itself.
func findsNewObjectStopped(turn *flow.Node) bool {
	isFlag := turn.Op == flow.Assume && turn.Obj.Kind == flow.Content && turn.Obj.Class == sketch.Bool
	if !isFlag || !turn.Holds || turn.Frame.Own {
		return false
	}
	flag := turn.Obj.Args[0]
	owner := flag.Root()
	sets := func(n *flow.Node) bool { return n.Obj.Name == flag.Name && n.Val.Kind != flow.Zero }
	letsOut := func(n *flow.Node) bool {
		origin := lifetime.OriginIn(turn.Task, n)
		return n.Frame.Own && lifetime.Releases(n) && (origin == nil || origin.ID < turn.ID)
	}
	return isNew(owner) && !lifetime.Any(turn.Graph().All(flow.Store), sets) && !lifetime.Any(turn.Graph().Carrying(owner), letsOut)
}

// isNew reports whether v was made in sight, or by a constructor that was given nothing by which to stop it.
func isNew(v *flow.Value) bool {
	if v.Kind != flow.Result {
		return v.Kind == flow.Object
	}
	canStop := func(arg *flow.Value) bool { return arg.Class == sketch.Context || arg.Class == sketch.Chan }
	return strings.HasPrefix(strings.ToLower(models.Member(v.Node.Name)), "new") && !slices.ContainsFunc(v.Node.Args, canStop)
}

// followsLockedTest reports whether n runs under a lock, after a test of a flag under the same lock.
func followsLockedTest(n *flow.Node) bool {
	lock := lifetime.Above(n, lifetime.Is(flow.Lock, flow.Unlock))
	if lock == nil || lock.Op != flow.Lock {
		return false
	}
	test := lifetime.Above(n, func(d *flow.Node) bool {
		return d == lock || lifetime.ReadsState(d) && d.Obj.Class == sketch.Bool && d.Obj.Kind == flow.Content
	})
	return test != lock
}
