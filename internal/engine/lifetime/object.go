package lifetime

import (
	"go/token"
	"maps"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A State is what the fields of one object hold at a point in its life, as far as tests of them go. A field
// that it does not name holds what the package's constructors give it.
type State struct {
	pkg    *flow.Package
	fields map[string]setting // by home
	walked *flow.Graph        // whose stores count only if they are on the path that led here
}

// A setting is what a field holds. Any value other than a number or nil counts as 1.
type setting struct {
	n     int64
	known bool
	given bool // it is not known, because the object's user chooses it
}

// NewState returns the state of an object that has just been made.
func NewState(g *flow.Graph) State { return State{pkg: g.Package} }

// After returns the state in which a path through a method or constructor leaves the object.
func (s State) After(p *flow.Path) State {
	after := State{s.pkg, map[string]setting{}, p.Graph()}
	maps.Copy(after.fields, s.fields)
	for _, n := range p.Nodes() {
		switch {
		case n.Op == flow.Store && n.Obj.Kind == flow.FieldAddr:
			after.fields[n.Home()] = settingOf(p, n.Val)
		case n.Op == flow.Count:
			after.fields[n.Obj.Name] = setting{}
		case n.Op == flow.Close && n.Obj.Kind == flow.Content:
			after.fields[closed(n.Obj)] = setting{n: 1, known: true}
		case n.Op == flow.Call && n.Model.Has(models.Flags) && len(n.Args) > 1:
			after.fields[n.Args[0].Name] = settingOf(p, n.Args[len(n.Args)-1])
		case n.Op == flow.Assume && after.read(n.Obj).given:
			after.fields[fieldRead(n.Obj)] = settingOfTruth(n.Holds)
		}
	}
	return after
}

// closed names the place in a State that says whether the channel in a field is closed.
func closed(ch *flow.Value) string { return fieldRead(ch) + "<-" }

func settingOfTruth(holds bool) setting {
	if holds {
		return setting{n: 1, known: true}
	}
	return setting{known: true}
}

func settingOf(p *flow.Path, v *flow.Value) setting {
	if n, constant := p.Value(v).Constant(); constant {
		return setting{n: n, known: true}
	}
	if v.Kind == flow.Result && v.Class != sketch.Error && p.Passes(func(n *flow.Node) bool { return n.AssumesFailure() && n.Obj == Failure(v.Node) }) {
		return setting{known: true} // a call that fails gives nothing
	}
	if truth := p.Truth(v); truth != flow.Maybe {
		return settingOfTruth(truth == flow.Yes)
	}
	return setting{}
}

// fieldRead returns the field that v was read from, plainly or as an atomic, or "".
func fieldRead(v *flow.Value) string {
	switch {
	case v.Kind == flow.Content && v.Args[0].Kind == flow.FieldAddr:
		return v.Args[0].Name
	case v.Kind == flow.Result && v.Node.Model.Has(models.Polls|models.Decides) && v.Node.Args[0].Kind == flow.FieldAddr:
		return v.Node.Args[0].Name
	}
	return ""
}

// read returns what v is in this state.
func (s State) read(v *flow.Value) setting {
	if n, constant := v.Constant(); constant {
		return setting{n: n, known: true}
	}
	home := fieldRead(v)
	if home == "" {
		return setting{}
	}
	if held, isSet := s.fields[home]; isSet {
		return held
	}
	if token.IsExported(models.Member(home)) {
		return setting{given: true}
	}
	return s.atBirth(home)
}

// atBirth returns what the package's constructors give a field.
func (s State) atBirth(home string) setting {
	held := setting{known: true}
	isInitial := func(n *flow.Node) bool {
		return n.Home() == home && n.Obj.Local() && (s.walked == nil || n.Graph().Func != s.walked.Func)
	}
	for i, store := range Filter(s.pkg.Settings(home), isInitial) {
		first := settingOf(flow.From(store), store.Val)
		if !first.known || i > 0 && first != held {
			return setting{given: true}
		}
		held = first
	}
	return held
}

// IsNil reports whether v is read from a field that holds nothing in this state.
func (s State) IsNil(v *flow.Value) bool {
	return v != nil && fieldRead(v) != "" && s.read(v) == setting{known: true}
}

// MayBar reports whether an event cannot take place in this state, or depends on the state in a way that is not followed.
func (s State) MayBar(n *flow.Node) bool {
	switch n.Op {
	case flow.Assume:
		return s.mayContradict(n)
	case flow.Recv: // a look at whether a signal has been given
		return !n.Wait.Blocks() && fieldRead(n.Obj) != "" && !s.fields[closed(n.Obj)].known
	case flow.Default:
		return Any(n.Wait.Arms, func(arm *flow.Node) bool { return arm.Op == flow.Recv && s.fields[closed(arm.Obj)].known })
	case flow.Close, flow.Cancel:
		return s.IsNil(n.Obj) // it panics
	case flow.Call:
		return s.IsNil(n.Obj) || n.Flags&sketch.Invoke != 0 && s.IsNil(Receiver(n)) && !Reports(n)
	}
	return false
}

func (s State) mayContradict(test *flow.Node) bool {
	cond := test.Obj
	x, y, wantsEqual := s.read(cond), setting{known: true}, !test.Holds
	switch {
	case cond.Kind == flow.Compare && cond.Int == int64(token.EQL):
		x, y, wantsEqual = s.read(cond.Args[0]), s.read(cond.Args[1]), test.Holds
	case cond.Kind == flow.Result && cond.Node.Model.Has(models.Decides) && len(cond.Node.Args) == 3: // a compare-and-swap
		y, wantsEqual = s.read(cond.Node.Args[1]), test.Holds
	}
	switch {
	case x.known && y.known:
		return (x.n == y.n) != wantsEqual
	case x.given, cond.Class == sketch.Error && cond.Kind != flow.Content:
		return false
	}
	// What is worked out from the object, or asked of one of its methods, may say whether it runs.
	return cond.DependsOn(func(v *flow.Value) bool {
		return v.Kind == flow.Param && v.Int == 0 && v.Frame.Caller == nil && isMethod(test.Graph())
	})
}

func isMethod(g *flow.Graph) bool { return models.Owner(g.Func.Name) != "" }
