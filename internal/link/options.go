package link

import (
	"cmp"

	"github.com/cancellint/cancellint/internal/link/outline"
)

// optionAt reports whether a call of callee can lead to a use in there: it cannot if that is reached through
// variadic options, and the call passes none. It also returns the caller's own parameter that the use is then reached through, or nil.
func (u *Use) optionAt(call *Node, callee *Func) (option *Node, isTaken bool) {
	if isOwnParam(u.option, callee) {
		if call.leavesEmpty(u.option) {
			return nil, false
		}
		if arg := call.Arg(int(u.option.Int)); isOwnParam(arg, call.Func) {
			option = arg
		}
	}
	return cmp.Or(option, call.calledParam()), true
}

// leavesEmpty reports whether a callee's parameter is a variadic list of functions, for which the call n passes none.
func (n *Node) leavesEmpty(param *Node) bool {
	return n.Has(outline.NoOptions) && int(param.Int) == len(param.Func.Params)-1 && n.Arg(int(param.Int)) == nil
}

// calledParam returns the func parameter that n calls, or calls an element of; or nil.
func (n *Node) calledParam() *Node {
	if n.Op == outline.Call && n.Name == "" && n.Base.is(outline.Function) && n.Base.Op == outline.Param {
		return n.Base
	}
	return nil
}
