package ignoreddone

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// spin is a Done case, or a case with a bare break, that stays ready and leads back to its own wait.
var spin = judge.Form{
	Name:        "spin",
	Harm:        judge.Hang,
	BreaksTests: true,
	Find:        func(f *judge.Function) { findRounds(f, onContext) },
}

// stopChannel is the same for a channel that is only ever closed.
var stopChannel = judge.Form{
	Name: "stopchannel",
	Harm: judge.Hang,
	Find: func(f *judge.Function) { findRounds(f, onStopChannel) },
}

// calleeStop is the same for a signal that is a callee's own. The loop's signal most often follows it at once.
var calleeStop = judge.Form{
	Name: "calleestop",
	Harm: judge.Hang,
	Find: func(f *judge.Function) { findRounds(f, onCalleesSignal) },
}

// A trigger says whose signal keeps a loop going round.
type trigger uint8

const (
	onContext trigger = iota
	onStopChannel
	onCalleesSignal
)

func findRounds(f *judge.Function, wanted trigger) {
	for _, r := range endlessRounds(f) {
		if r.trigger() != wanted {
			continue
		}
		arm, loop := r.arm, f.LoopPos(r.loop)
		pos := arm.Pos()
		if arm.Frame != r.loop.Head.Frame && r.loop.Head.Frame.Own {
			pos = arm.Site()
		}
		found := f.Suspect(pos, "once %s, the loop %s", f.Expiry(arm), r.conduct()).
			Step(arm, "this case stays ready for good").StepAt(loop, "and nothing on its path leaves this loop").
			Advise("return, or break out of the loop with a label").Fix("Break out of the loop", labelBreak(f.Source, arm)).
			About(loop).Along(r.again).Needs(f.GivesUp(arm, judge.AtAll))
		if !r.stray { // a break shows that the loop was to end at once
			found.Needs(f.KeepsSpinning(arm, r.canLeave()))
		}
	}
}

func (r *round) trigger() trigger {
	arm, callee := r.arm, r.arm.Frame.Entered()
	inCallee := callee != nil && arm.Frame != r.loop.Head.Frame
	switch {
	case callee != nil && !arm.Local() && !slices.Contains(callee.Args, arm.Context()):
		return onCalleesSignal // another package waits for something that it was not given
	case arm.Context() != nil:
		return onContext
	case inCallee && r.canLeave():
		return onCalleesSignal
	case r.stray:
		return onContext // the break shows as plainly that the loop was to end
	}
	return onStopChannel
}

// conduct says what the loop does once the signal has come.
func (r *round) conduct() string {
	arm := r.arm
	keepsPace := func(n *flow.Node) bool {
		if n.Timed() || n.Blocks() && n != arm.Wait {
			return true
		}
		// A mere check never held the loop up, so the work round it takes as long as ever.
		return !arm.Wait.Blocks() && lifetime.Works(n) && !arm.Dominates(n)
	}
	if r.again.Passes(keepsPace) {
		return "comes back here, and goes on as before"
	}
	return "comes straight back here and spins"
}
