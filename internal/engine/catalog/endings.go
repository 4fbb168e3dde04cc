package catalog

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/cfg"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// endings are the traits by which a function can end a path of its caller.
const endings = sketch.NoReturn | sketch.MayExit | sketch.StartsFatal

// findEndings gives functions the traits in endings. Only those that have a call that may never return are looked at.
func (c *Catalog) findEndings(callers map[*Func][]*Func, guard func(*Func, func())) {
	var work []*Func
	queued := map[*Func]bool{}
	enqueue := func(f *Func) {
		if !queued[f] && !f.TooLarge() {
			queued[f], work = true, append(work, f)
		}
	}
	for _, f := range c.funcs {
		if f.mayEnd || models.SoundsFatal(models.Member(f.Name)) {
			enqueue(f)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		f, before := work[0], work[0].Traits
		queued[f] = false
		guard(f, func() { f.Traits |= c.ending(f) })
		if f.Traits != before {
			for _, caller := range callers[f] {
				enqueue(caller)
			}
		}
	}
}

// ending returns the one of endings that f has, by what is known of its callees so far.
func (c *Catalog) ending(f *Func) sketch.Traits {
	decl, ok := f.node.(*ast.FuncDecl)
	if !ok {
		return 0
	}
	results := c.info.Defs[decl.Name].(*types.Func).Signature().Results()
	switch {
	case c.alwaysEnds(decl.Body, sketch.Exits):
		return sketch.NoReturn
	case c.alwaysEnds(decl.Body, sketch.Exits|sketch.MayNotReturn):
		return sketch.MayExit
	case results.Len() == 0 && models.SoundsFatal(decl.Name.Name) && (f.callsOut || f.mayEnd):
		return sketch.MayExit // as a logger does that exits by the level of an entry
	case results.Len() == 1 && isLogEntry(results.At(0).Type()) && c.givesOnlyFatal(decl.Body):
		return sketch.StartsFatal
	}
	return 0
}

// alwaysEnds reports whether body has calls with one of the fates, and they leave it no way to return.
func (c *Catalog) alwaysEnds(body *ast.BlockStmt, fates sketch.Flags) bool {
	ends := false
	graph := cfg.New(body, func(call *ast.CallExpr) bool {
		stops := c.Fate(call)&fates != 0
		ends = ends || stops
		return !stops
	})
	recovers := func(n ast.Node) bool {
		deferred, ok := n.(*ast.DeferStmt)
		return ok && c.mayRecover(deferred.Call)
	}
	returns := func(b *cfg.Block) bool {
		return b.Live && (b.Return() != nil || slices.ContainsFunc(b.Nodes, recovers))
	}
	return ends && !slices.ContainsFunc(graph.Blocks, returns)
}

// mayRecover reports whether a deferred call can turn a panic into a return.
func (c *Catalog) mayRecover(call *ast.CallExpr) bool {
	if lit, ok := ast.Unparen(call.Fun).(*ast.FuncLit); ok {
		return c.callsRecover(lit)
	}
	switch callee := typeutil.Callee(c.info, call).(type) {
	case *types.Builtin:
		return false
	case *types.Func:
		name := c.lower.FuncName(callee)
		if f := c.Lookup(name); f != nil && f.node != nil {
			return c.callsRecover(f.node)
		}
		return models.Of(name) == (models.Model{})
	}
	return c.lower.ClassOf(c.info.TypeOf(call.Fun)) != sketch.CancelFunc
}

func (c *Catalog) callsRecover(fn ast.Node) bool {
	for n := range ast.Preorder(fn) {
		if id, ok := n.(*ast.Ident); ok && c.info.Uses[id] == types.Universe.Lookup("recover") {
			return true
		}
	}
	return false
}

// NeverReturns reports whether the model or the code of fn shows that it does not return.
func (c *Catalog) NeverReturns(fn *types.Func) bool {
	return c.fateOf(c.lower.FuncName(fn)) == sketch.Exits
}

// MayEnd reports whether some call in f, which is this package's, may never return.
func (f *Func) MayEnd() bool { return f.mayEnd }

// Fate says whether a call is known not to return, or only looks so.
func (c *Catalog) Fate(call *ast.CallExpr) sketch.Flags {
	callee := typeutil.Callee(c.info, call)
	if callee == nil {
		return 0
	}
	if callee == types.Universe.Lookup("panic") {
		return sketch.Exits
	}
	name, certain := c.targetOf(call, callee)
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && models.Of(name).Has(models.SendsEntry) && c.isFatalEntry(selector.X, nil) {
		return sketch.Exits
	}
	if fate := c.fateOf(name); fate != 0 || certain {
		return fate
	}
	if c.info.Types[call].IsVoid() && models.SoundsFatal(callee.Name()) {
		return sketch.MayNotReturn
	}
	return 0
}

// targetOf returns the name of what a call runs. It is certain unless a value that is not known decides.
func (c *Catalog) targetOf(call *ast.CallExpr, callee types.Object) (name string, certain bool) {
	switch callee := callee.(type) {
	case *types.Var:
		name = c.fillingOf(callee.Origin())
		return name, name != ""
	case *types.Func:
		if !isInterfaceMethod(callee) {
			return c.lower.FuncName(callee), true
		}
		if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
			method := c.fillingOf(c.variableOf(selector.X)) + "." + callee.Name()
			if c.Lookup(method) != nil || models.Of(method) != (models.Model{}) {
				return method, true
			}
		}
		return c.lower.FuncName(callee), false
	}
	return "", true
}

func (c *Catalog) fateOf(name string) sketch.Flags {
	if models.Of(name).Effect == models.Exit {
		return sketch.Exits
	}
	switch f := c.Lookup(name); {
	case f == nil:
	case f.Traits&sketch.NoReturn != 0:
		return sketch.Exits
	case f.Traits&sketch.MayExit != 0:
		return sketch.MayNotReturn
	}
	return 0
}

func isLogEntry(t types.Type) bool {
	_, isPointer := types.Unalias(t).(*types.Pointer)
	return isPointer && lower.TypeName(t) == models.LogEntry
}

// isFatalEntry reports whether e is a log entry that ends the program when it is sent.
// The variables in assumed are taken to be such entries.
func (c *Catalog) isFatalEntry(e ast.Expr, assumed map[*types.Var]bool) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v := c.variableOf(e)
		if assumed[v] {
			return true
		}
		if assumed == nil {
			assumed = map[*types.Var]bool{}
		}
		assumed[v] = true
		isOther := func(value ast.Expr) bool { return !c.isFatalEntry(value, assumed) }
		return len(c.entries[v]) > 0 && !slices.ContainsFunc(c.entries[v], isOther)
	case *ast.CallExpr:
		name, _ := c.targetOf(e, typeutil.Callee(c.info, e))
		if selector, ok := ast.Unparen(e.Fun).(*ast.SelectorExpr); ok && models.Owner(name) == models.LogEntry {
			return c.isFatalEntry(selector.X, assumed)
		}
		f := c.Lookup(name)
		return models.Of(name).Has(models.StartsFatal) || f != nil && f.Traits&sketch.StartsFatal != 0
	}
	return false
}

// givesOnlyFatal reports whether each return statement of a function gives a fatal log entry.
func (c *Catalog) givesOnlyFatal(body *ast.BlockStmt) bool {
	all := true
	ast.Inspect(body, func(n ast.Node) bool {
		if ret, ok := n.(*ast.ReturnStmt); ok {
			all = all && len(ret.Results) == 1 && c.isFatalEntry(ret.Results[0], nil)
		}
		_, isLiteral := n.(*ast.FuncLit)
		return !isLiteral
	})
	return all
}
