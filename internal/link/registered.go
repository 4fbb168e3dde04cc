package link

import (
	"slices"

	"github.com/cancellint/cancellint/internal/link/outline"
)

// registerHandlers marks the handlers that a call is given, which the user has said registers them:
// each function, and of an object the exported methods that take a context.
func (p *Program) registerHandlers(call *Node) {
	for _, arg := range call.Args {
		if !arg.is(outline.Function) && !arg.is(outline.Interface) {
			continue
		}
		for _, a := range p.Values(arg) {
			switch a.Kind {
			case Function:
				a.Func.Entry, a.Func.RegisteredAt = Handler, call
			case Concrete:
				for _, method := range p.methods[a.Type] {
					if method.Exported && method.takesContext() {
						method.Entry = Handler
					}
				}
			}
		}
	}
}

func (f *Func) takesContext() bool {
	return slices.ContainsFunc(f.Params, func(param *Node) bool { return param.is(outline.Context) })
}
