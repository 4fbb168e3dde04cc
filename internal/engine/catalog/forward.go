package catalog

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A forwarder is a function that only passes its call on to one other, and perhaps logs that or wraps its error.
// It adds nothing to the depth of a call, so that moving code into a helper of a helper changes no finding.

// noteForwarding finds out whether the function that has just been read is a forwarder.
func (r *reader) noteForwarding(body *ast.BlockStmt) {
	if len(r.callees) == 0 || r.size > maxWrapper || r.distance == 0 || r.root {
		return
	}
	var target *Func
	doesMore := false
	ast.Inspect(body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.DeferStmt, *ast.FuncLit, *ast.BranchStmt:
			doesMore = true
		case *ast.ExprStmt:
			return !r.onlyLogs(n)
		case *ast.CallExpr:
			if callee, counts := r.forwardedCall(n); counts {
				doesMore, target = doesMore || target != nil || callee == nil, callee
			}
		}
		return !doesMore
	})
	if !doesMore && target != nil && target != r.Func {
		r.forwardsTo = target
		r.Traits |= sketch.Forwards
	}
}

// forwardedCall returns the function that a call runs, or nil, and whether the call is more than a conversion or the making of an error.
func (r *reader) forwardedCall(call *ast.CallExpr) (callee *Func, counts bool) {
	switch obj := typeutil.Callee(r.info, call).(type) {
	case *types.Builtin:
		return nil, obj.Name() != "len"
	case *types.Func:
		name := r.lower.FuncName(obj)
		switch model := models.Of(name); model.Effect {
		case models.NewError, models.Errorf, models.WrapError:
			return nil, false
		case models.None:
			return r.Lookup(name), !model.Has(models.Quiet)
		}
	}
	return nil, !r.info.Types[call.Fun].IsType()
}

// seeThroughForwarders lets each function that calls a forwarder call what lies behind it too.
func (c *Catalog) seeThroughForwarders() {
	for _, f := range c.funcs {
		if f.forwardsTo != nil {
			f.behind()
			continue
		}
		r := reader{Catalog: c, Func: f}
		for _, callee := range f.callees {
			if callee.forwardsTo != nil {
				r.addCallee(callee.behind())
			}
		}
	}
}

// behind returns the function that does the work of f.
func (f *Func) behind() *Func {
	if f.forwardsTo == nil {
		return f
	}
	if f.final == nil {
		f.final = f // should the calls go round
		f.final = f.forwardsTo.behind()
	}
	return f.final
}

// forwardedTraits returns those of the function behind a forwarder that make its callers worth checking.
func (f *Func) forwardedTraits() sketch.Traits {
	return f.behind().Traits & (sketch.Direct | sketch.Busy | sketch.KeepsContext)
}

// stepTo returns what a call from f adds to the distance from an operation.
func (f *Func) stepTo(callee *Func) int {
	if callee == f.forwardsTo {
		return 0
	}
	return 1
}
