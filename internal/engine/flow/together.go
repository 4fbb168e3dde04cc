package flow

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// Code often sets two variables under one condition, and later tests one to learn of the other.
// This file has what it takes to know that the one that was set is not zero.

// relateAlternatives ties a comparison of a variable with a constant to the earlier tests of what it may have been set to.
func (b *builder) relateAlternatives(op int64, x, y *Value, fractional bool) {
	variable, constant := x, y
	if _, ok := x.Constant(); ok {
		variable, constant = y, x
	}
	if _, ok := constant.Constant(); !ok || variable.Kind != Choice || variable.looping || len(variable.Args) > maxPeers {
		return
	}
	test, _ := atom(b.compare(op, x, y))
	for _, alt := range variable.Args {
		if len(b.histories[alt].tests) == 0 {
			continue
		}
		sides := [...]*Value{x, y}
		sides[slices.Index(sides[:], variable)] = alt
		cond := b.compare(op, sides[0], sides[1])
		b.relate(cond, fractional)
		// A comparison with zero is a Not, which has no second side to match.
		if test.Kind == Compare && cond.Kind == Compare && !slices.Contains(test.twins, cond) {
			test.twins = append(test.twins, cond)
		}
	}
}

// noteNonzero marks the result of an unseen call that cannot be zero.
func (b *builder) noteNonzero(call *Node) {
	if len(call.Results) != 1 {
		return
	}
	switch result := call.Results[0]; result.Class {
	case sketch.Time:
		isShifted := call.Name == models.AddToTime && call.Args[0].nonzero
		result.nonzero = isShifted || call.Model.Has(models.Clock)
	case sketch.Pointer:
		result.nonzero = b.Package.catalog.GivesNew(call.Name)
	}
}

// failureOf returns the error that is nil exactly when v is not, as it is for a file that was opened; or nil.
func failureOf(v *Value) *Value {
	if v.Kind != Result || v.Int != 0 || len(v.Node.Results) != 2 || v.Node.Results[1].Class != sketch.Error {
		return nil
	}
	if !v.Node.Model.Has(models.Opens|models.Bound) || v.Node.Flags&sketch.Invoke != 0 {
		return nil // only a known function is sure to give one or the other
	}
	return v.Node.Results[1]
}

// isChildAndParent reports whether a comparison is of a context with the one that it was derived from.
func isChildAndParent(op int64, x, y *Value) bool {
	isChild := func(child, parent *Value) bool { return child.Kind == Derived && child.Args[0] == parent }
	return op == int64(token.EQL) && (isChild(x, y) || isChild(y, x))
}

// takesSetForNil reports whether the path ends by finding nil a variable that is nil by default, and that the branch round start has set from a call.
func (p *Path) takesSetForNil(start *Node) bool {
	if p.Op != Assume || p.Holds || p.Before == nil {
		return false
	}
	variable := p.Obj
	switch {
	case variable.Kind != Choice, variable.looping:
		return false
	case variable.Class == sketch.Error, variable.Class == sketch.Slice, variable.Class.Scalar():
		return false // a call may well give the zero value of these
	}
	hasDefault := false
	for i, alt := range variable.Args {
		if alt.Kind == Zero && start.Dominates(variable.defs[i]) {
			return false
		}
		hasDefault = hasDefault || alt.Kind == Zero
	}
	return hasDefault && variable.ChosenBy(start) && p.Before.Value(variable).Kind == Result && p.passesBySomething()
}
