package link

import (
	"go/token"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// The link evaluates no condition, and knows fields only by name. These tell how much of a path rests on that.

// A Path is some calls, each of which leads to the function of the next.
type Path []*Node

// Path returns the calls that lead from the holder to the function of the last call.
func (h *Hold) Path() Path { return h.Above.Calls() }

// Path returns the calls that pass the context on, and the last.
func (u *Use) Path() (calls Path) {
	for ; u != nil; u = u.Next {
		calls = append(calls, u.At)
	}
	return calls
}

// Forks returns at how many of its calls the program may go another way: in a branch, or to one of several functions.
func (path Path) Forks() (forks int) {
	for _, call := range path {
		if call.arm() != nil || len(call.Callees()) > 1 {
			forks++
		}
	}
	return forks
}

// Guesses returns how many of its calls may go to any of several functions.
func (path Path) Guesses() (guesses int) {
	for _, call := range path {
		if !call.Func.IsDispatcher && len(call.Callees()) > 1 {
			guesses++
		}
	}
	return guesses
}

// MixesObjects reports whether a path, past its first call, leads through a field that holds any of several functions.
// That function may be another object's.
func (path Path) MixesObjects() bool {
	return len(path) > 1 && slices.ContainsFunc(path[1:], func(call *Node) bool {
		return call.Op == outline.Call && call.Name == "" && len(call.Callees()) > 1 && call.Base.Op == outline.Load
	})
}

// manyImplementations is how many make it a guess that an interface call goes to one of them in particular.
const manyImplementations = 5

// IsOneOfMany reports whether a path leads through an interface call with many implementations.
func (path Path) IsOneOfMany() bool {
	return slices.ContainsFunc(path, func(call *Node) bool {
		return call.Has(outline.Invoke) && len(call.Callees()) >= manyImplementations
	})
}

// IsFallback reports whether the holder's call through an interface is only for values that lack the method's twin with a context.
func (h *Hold) IsFallback() bool {
	call := h.top().Call
	if h.Above == nil || !call.Has(outline.Invoke) {
		return false
	}
	return slices.ContainsFunc(call.Func.Steps[:call.step], func(twin *Node) bool { return twin.isUpgradeOf(call) && !twin.leadsTo(call) })
}

// isUpgradeOf reports whether n calls, through another interface, a method like call's that takes a context.
func (n *Node) isUpgradeOf(call *Node) bool {
	if !n.Has(outline.Invoke) || n.Int == call.Int || n.First(outline.Context) == nil {
		return false
	}
	return strings.HasPrefix(models.Member(n.Name), models.Member(call.Name))
}

// IsAnotherCallers reports whether the holder is a literal that is handed to a helper along with a context,
// while the one that it is taken to hold comes from those who may call that helper from outside.
func (p *Program) IsAnotherCallers(h *Hold) bool {
	ctx := h.top().held
	if h.Context.Origin != Caller || ctx.Op != outline.Param || ctx.Func.Outer == nil {
		return false
	}
	isHolder := func(arg *Node) bool { return arg != nil && arg.Op == outline.Closure && arg.Targets[0] == ctx.Func }
	return h.Context.Ending != ByDeadline && slices.ContainsFunc(ctx.Func.Outer.Steps, func(call *Node) bool {
		given := call.First(outline.Context)
		return given != nil && slices.ContainsFunc(call.Args, isHolder) && p.NeverEnds(given)
	})
}

// IsAssumed reports whether a library's caller is only taken to pass the context, to a method that it cannot name,
// while the library's own calls of that through an interface, as of a command, pass one that never ends.
func (p *Program) IsAssumed(h *Hold) bool {
	param := h.Context.Node
	if h.Context.Origin != Caller || param.Op != outline.Param || token.IsExported(models.Member(models.Owner(param.Func.Name))) {
		return false
	}
	var invokes []*Node
	for _, call := range param.Func.callers {
		switch {
		case call.Func.IsDispatcher:
			invokes = append(invokes, call.Func.callers...)
		case call.Has(outline.Invoke):
			invokes = append(invokes, call)
		}
	}
	return invokes != nil && !slices.ContainsFunc(invokes, func(call *Node) bool { return !p.NeverEnds(call.Arg(int(param.Int))) })
}
