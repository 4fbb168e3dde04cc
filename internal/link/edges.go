package link

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// An Edge says that a call leads to a function.
type Edge struct {
	Site   *Node
	Callee *Func
	Via    *Node // the callee's own call, if Site only hands it the function to run
	Mode   Mode

	by *Node // the func or interface value that picks the callee, or nil
}

// A Mode says how the caller stands to the callee.
type Mode uint8

// The modes.
const (
	Waited Mode = iota // the caller waits for it
	Shared             // likewise, but it runs once for many callers
	Apart              // it runs in a goroutine that the caller does not join
	Handed             // code outside the program calls it whenever it likes
)

func (p *Program) findEdges() {
	for _, f := range p.Funcs {
		joined := lastJoin(f)
		for i, call := range f.Steps {
			if call.Op == outline.Call {
				p.edgesOf(call, i < joined)
			}
		}
	}
	for _, f := range p.Funcs {
		isRun := slices.ContainsFunc(f.In, func(e *Edge) bool { return e.Site == f.escapesAt })
		if f.escapesAt != nil && f.escapesAt.Func != nil && !isRun {
			addEdge(Edge{Site: f.escapesAt, Callee: f, Mode: Handed})
		}
	}
}

// lastJoin returns the index of the last step by which f waits for a group of goroutines, or -1.
func lastJoin(f *Func) int {
	for i, step := range slices.Backward(f.Steps) {
		if step.IsCall(models.Join) {
			return i
		}
	}
	return -1
}

func addEdge(e Edge) {
	if e.Callee.isOnlyTestedBy(e.Site) {
		return
	}
	e.Site.Func.Out, e.Callee.In = append(e.Site.Func.Out, &e), append(e.Callee.In, &e)
}

func (p *Program) edgesOf(call *Node, joined bool) {
	mode := Waited
	if (call.Has(outline.Go) || call.IsCall(models.Spawn)) && !joined {
		mode = Apart
	}
	// A helper that calls its argument serves many callers. Each of them gets an edge to its own function.
	if !isOwnParam(call.Base, call.Func) || call.Name != "" {
		for _, target := range call.Targets {
			addEdge(Edge{Site: call, Callee: target, Mode: mode, by: call.picker()})
		}
	}
	for i, arg := range call.Args {
		if !arg.is(outline.Function) || isOwnParam(arg, call.Func) && !call.IsForeign() {
			continue
		}
		via, runs := p.runsArgument(call, i, maxForwarding)
		if !runs {
			continue
		}
		for _, a := range p.Values(arg) {
			if a.Kind == Function {
				addEdge(Edge{Site: call, Callee: a.Func, Via: via, Mode: max(mode, modeOf(call), modeOf(via)), by: arg})
			}
		}
	}
}

// picker returns the value that decides where a call goes, or nil if its name does.
func (n *Node) picker() *Node {
	if n.dispatch == nil {
		return nil
	}
	return n.Base
}

func isOwnParam(n *Node, f *Func) bool { return n != nil && n.Op == outline.Param && n.Func == f }

func modeOf(call *Node) Mode {
	switch {
	case call == nil:
		return Waited
	case call.IsCall(models.RunOnce, models.SpawnOne):
		return Shared
	case call.IsCall(models.AfterFunc, models.AfterDone):
		return Apart
	case call.Has(outline.Go) && lastJoin(call.Func) < call.step:
		return Apart
	}
	return Waited
}

// maxForwarding bounds the helpers through which a function or a context is followed without the solver.
const maxForwarding = 6

// runsArgument reports whether a call runs the function that is its ith argument, and returns the program's own call of it, if there is one.
func (p *Program) runsArgument(call *Node, i, depth int) (via *Node, runs bool) {
	if call.IsForeign() {
		// A library's function that takes another and can fail, such as a retry or a transaction, runs it there and then.
		runsAtOnce := call.Model.Effect == models.None && call.Has(outline.Fails) && !call.Has(outline.Opens) && failsToo(call.Args[i])
		return nil, runsAtOnce || call.IsCall(models.Spawn, models.RunOnce, models.SpawnOne, models.AfterFunc, models.AfterDone)
	}
	for _, target := range call.Targets {
		param := at(target.Params, i)
		if param == nil || depth == 0 {
			continue
		}
		for _, user := range param.Users {
			switch {
			case user.Op != outline.Call || user.Func != target:
			case user.Base == param && user.Name == "":
				return user, true
			case user.Base != param && !user.IsForeign():
				if via, runs := p.runsArgument(user, slices.Index(user.Args, param), depth-1); runs {
					return via, true
				}
			}
		}
	}
	return nil, false
}

// failsToo reports whether a function value is a literal that is not a handler, and gives an error.
func failsToo(fn *Node) bool {
	return fn.Op == outline.Closure && fn.Targets[0].Fails && fn.Targets[0].Role == outline.Plain
}

// IsWaited reports whether whoever holds a context at the call suffers when the callee is slow.
// Tidying up, and making up for a failure, must outlast that context.
func (e *Edge) IsWaited() bool {
	return e.Mode == Waited && !e.Site.Has(outline.Defer|outline.Aftermath)
}
