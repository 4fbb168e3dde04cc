package flow

import (
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

var logVerbs = map[string]bool{
	"print": true, "println": true, "log": true, "trace": true, "debug": true, "info": true, "warn": true, "warning": true, "error": true,
}

// isIdleLog reports whether a call only logs plain values, where that says nothing of how the code meets a failure.
// Such a call is no event, so that adding one changes no finding.
func (b *builder) isIdleLog(t target) bool {
	isUnread := t.outs == "" || strings.HasPrefix(t.name, "fmt.Print") && t.flags&sketch.Unused != 0
	if !isUnread || len(t.args) == 0 || t.flags&(sketch.Exits|sketch.MayNotReturn) != 0 {
		return false
	}
	if !logVerbs[strings.TrimSuffix(verbOf(t.name), "f")] || models.Of(t.name).Traits&^models.Quiet != 0 {
		return false
	}
	if f := b.Package.catalog.Lookup(t.name); f != nil && f.Traits&(sketch.Busy|sketch.NoReturn|sketch.MayExit) != 0 {
		return false
	}
	text := t.args
	if isMethod := models.Owner(t.name) != "" || t.flags&sketch.Invoke != 0; isMethod && !text[0].Local() {
		text = text[1:]
	}
	isPlain := func(v *Value) bool {
		return v.Class.Scalar() || v.Kind == Zero || v.Kind == Unknown && len(v.Args) == 1 && v.Args[0].Class.Scalar()
	}
	return len(text) > 0 && !slices.ContainsFunc(text, func(v *Value) bool { return !isPlain(v) }) && !b.meetsFailure()
}

// meetsFailure reports whether the current position is in the code for an expiry or an error, or is the start of a case.
func (b *builder) meetsFailure() bool {
	if len(b.at) == 1 && b.at[0].Wait != nil && len(b.at[0].Wait.Arms) > 1 && b.at[0].Frame == b.frame {
		return true
	}
	var d *Node
	for _, n := range b.at {
		d = commonDominator(d, n)
	}
	const near = 30
	for steps := 0; d != nil && d.Task == b.task && steps < near; d, steps = d.idom, steps+1 {
		if d.AssumesFailure() || d.givesUp() && len(d.Wait.Arms) > 1 {
			return true
		}
	}
	return false
}
