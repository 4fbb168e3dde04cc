package link

import (
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// A Frequency is how often a function runs.
type Frequency uint8

// The frequencies.
const (
	unreached Frequency = iota
	Once                // in the life of the process
	Sometimes           // as far as can be told
	Often               // again and again
)

// A Reach is how often a function runs, and why.
type Reach struct {
	Frequency
	By   *Func // for Often: the entry point that leads to it, or else
	Loop Place // the loop that does

	// Apart is set if it runs Often, but in a goroutine of its own, for which the entry point or the loop does not wait.
	Apart bool

	// MayRecur is set if it runs Sometimes, and a finite loop or a subscription leads to it.
	MayRecur bool

	// Fatal is set if an error from the function, which runs Once, leads straight to the end of main.
	Fatal bool
}

// Reach returns how often f runs.
func (f *Func) Reach() Reach {
	if f.reach.Frequency == unreached {
		return Reach{Frequency: Sometimes}
	}
	return f.reach
}

// IsServing reports whether the program itself shows why the function runs again and again.
func (r Reach) IsServing() bool { return r.Frequency == Often && (r.By == nil || r.By.Entry != API) }

// outranks orders reaches so that spreading them comes to an end.
func (r Reach) outranks(other Reach) bool {
	switch {
	case r.Frequency != other.Frequency:
		return r.Frequency > other.Frequency
	case r.IsServing() && other.IsServing():
		return other.Apart && !r.Apart
	case r.Frequency == Often:
		return r.IsServing() && !other.IsServing()
	case r.Frequency == Sometimes:
		return r.MayRecur && !other.MayRecur
	}
	return other.Fatal && !r.Fatal
}

func (p *Program) spreadReach() {
	var work []*Func
	raise := func(f *Func, r Reach) {
		if r.outranks(f.reach) {
			f.reach, work = r, append(work, f)
		}
	}
	for _, f := range p.Funcs {
		raise(f, p.ownReach(f))
	}
	for ; len(work) > 0; work = work[1:] {
		for _, e := range work[0].Out {
			if e.Callee.Entry != Command {
				raise(e.Callee, e.reach())
			}
		}
	}
}

// ownReach returns how often callers other than the program's own run f.
func (p *Program) ownReach(f *Func) Reach {
	switch f.Entry {
	case Start, Command:
		return Reach{Frequency: Once, Fatal: true}
	case Handler, RemoteMethod, Reconciler, API:
		return Reach{Frequency: Often, By: f}
	}
	isExposed := !p.whole && f.Exported && !f.Package.IsMain
	isLost := f.escapesAt != nil && f.escapesAt.Op != outline.Call
	if isExposed || isLost || len(f.In) == 0 {
		isSubscribed := f.escapesAt != nil && models.Subscribes(f.escapesAt.Name)
		return Reach{Frequency: Sometimes, MayRecur: isSubscribed || !p.hasProgram}
	}
	return Reach{}
}

// reach returns how often the edge is taken.
func (e *Edge) reach() Reach {
	r := e.Site.Func.reach
	if e.Mode == Handed {
		return Reach{Frequency: Sometimes, MayRecur: r.Frequency == Often || r.MayRecur || models.Subscribes(e.Site.Name)}
	}
	if e.Site.Name == models.Once {
		return Reach{Frequency: min(r.Frequency, Sometimes)}
	}
	r.Apart = r.Frequency == Often && (r.Apart || e.Mode == Apart)
	for _, call := range []*Node{e.Site, e.Via} {
		if call == nil {
			continue
		}
		if loop := call.Loop(outline.Endless); loop != nil {
			isApart := call == e.Site && e.Mode == Apart || modeOf(call) == Apart
			if looped := (Reach{Frequency: Often, Loop: call.LoopPlace(loop), Apart: isApart}); looped.outranks(r) {
				r = looped
			}
		}
		isInLoop := call.AnyLoop() != nil
		isCalledBack := e.Via == nil && e.Site.IsForeign() && e.Mode == Waited
		if r.Frequency < Often && (isInLoop || isCalledBack) {
			r = Reach{Frequency: Sometimes, MayRecur: r.MayRecur || isInLoop || models.Subscribes(e.Site.Name)}
		}
	}
	r.Fatal = r.Fatal && e.Mode == Waited && e.Site.Has(outline.Escalates)
	return r
}
