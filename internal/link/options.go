package link

import (
	"cmp"

	"github.com/cancellint/cancellint/internal/link/outline"
)

// optionAt reports whether a call of callee can lead to a use in there: it cannot if that is reached through
// variadic options, and the call passes none. It also returns the caller's own parameter that the use is then reached through, or nil.
func (u *Use) optionAt(call *Node, callee *Func) (option *Node, isTaken bool) {
	if isOwnParam(u.option, callee) {
		i := int(u.option.Int)
		if call.Has(outline.NoOptions) && i == len(callee.Params)-1 {
			return nil, false
		}
		if isOwnParam(call.Arg(i), call.Func) {
			option = call.Arg(i)
		}
	}
	return cmp.Or(option, call.calledParam()), true
}

// calledParam returns the func parameter that n calls, or calls an element of; or nil.
func (n *Node) calledParam() *Node {
	if n.Op == outline.Call && n.Name == "" && n.Base.is(outline.Function) && n.Base.Op == outline.Param {
		return n.Base
	}
	return nil
}
