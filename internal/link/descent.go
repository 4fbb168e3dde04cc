package link

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// A descent carries holds down to the functions that take no context. A function that calls its func or
// interface parameter leads each holder only to what that holder's own path has passed it.
type descent struct {
	*Program
	work   []arrival
	passed map[passing]bool
}

// An arrival is a hold whose call leads to a function.
type arrival struct {
	hold   *Hold
	callee *Func
}

// A passing is one thing that a parameter is while a function runs, which may be a literal that has captured it.
type passing struct {
	during   *Func
	param    *Node
	function *Func
	concrete string
}

func (p *Program) spreadHolds() {
	p.held = map[*Func]*Hold{}
	var starts [mostUrgent + 1][]*Edge
	for _, f := range p.Funcs {
		for _, e := range f.Out {
			if e.Site.Held != nil && e.IsWaited() && !takesContext(e.Callee) {
				rank := urgency(p.MostUrgent(e.Site.Held))
				starts[rank] = append(starts[rank], e)
			}
		}
	}
	d := descent{Program: p, passed: map[passing]bool{}}
	for rank := mostUrgent; rank >= leastInherited; rank-- {
		for _, e := range starts[rank] {
			d.cross(e, p.MostUrgent(e.Site.Held), nil)
		}
		for ; len(d.work) > 0; d.work = d.work[1:] {
			d.enter(d.work[0])
		}
	}
}

func (d *descent) cross(e *Edge, ctx Atom, above *Hold) {
	for _, callee := range d.calleesUnder(above, e) {
		if takesContext(callee) {
			continue
		}
		hold := &Hold{Context: ctx, Call: e.Site, Above: above, held: e.Site.Held}
		if e.by == nil || e.by == e.Site.Base {
			hold.into = callee
		}
		d.work = append(d.work, arrival{hold, callee})
	}
}

// enter goes through a function for its first holder, and again for each that passes it something new to call.
func (d *descent) enter(a arrival) {
	passesNew := d.notePassed(a)
	switch {
	case d.held[a.callee] == nil:
		d.held[a.callee] = a.hold
	case !passesNew:
		return
	}
	for _, e := range a.callee.Out {
		if e.Site.Held == nil && e.IsWaited() {
			d.cross(e, a.hold.Context, a.hold)
		}
	}
}

func (d *descent) notePassed(a arrival) (isNew bool) {
	for f := a.callee; f != nil; f = f.Outer {
		for _, param := range f.Params {
			if !param.is(outline.Function) && !param.is(outline.Interface) || len(param.Users) == 0 {
				continue
			}
			for _, value := range d.Values(a.hold.argumentFor(param)) {
				key := passing{a.callee, param, value.Func, value.Type}
				isNew = isNew || !d.passed[key]
				d.passed[key] = true
			}
		}
	}
	return isNew
}

// calleesUnder returns where an edge leads on the path of a hold.
func (d *descent) calleesUnder(hold *Hold, e *Edge) (callees []*Func) {
	value := hold.argumentFor(e.by)
	if value == e.by || HasUnknown(d.Values(value)) {
		return []*Func{e.Callee}
	}
	d.methodsOf(value, models.Member(e.Site.Name), maxEmbedding, func(f *Func, foreign string) {
		switch {
		case f != nil:
			callees = append(callees, f)
		case foreign == "":
			callees = append(callees, e.Callee)
		}
	})
	if e.Callee.IsDispatcher {
		return callees
	}
	return slices.DeleteFunc(callees, func(f *Func) bool { return f != e.Callee && !f.IsDispatcher })
}

// argumentFor returns what the calls of a hold pass for a parameter. Any other value stands for itself.
func (h *Hold) argumentFor(value *Node) *Node {
	for range 2 * maxForwarding {
		if h == nil || value == nil || value.Op != outline.Param {
			break
		}
		if h.into == value.Func {
			value = h.Call.Arg(int(value.Int))
		}
		h = h.Above
	}
	return value
}
