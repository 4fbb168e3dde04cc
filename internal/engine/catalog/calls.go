package catalog

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func (r *reader) call(call *ast.CallExpr) {
	if results, ok := r.info.TypeOf(call).(*types.Tuple); ok && r.locked && r.contexts != nil && results.Len() == 2 {
		r.root = r.root || r.class(results.At(0).Type()) == sketch.Conn // it dials under a lock
	}
	switch callee := typeutil.Callee(r.info, call).(type) {
	case *types.Builtin:
		if name := callee.Name(); name == "close" || name == "delete" || name == "make" && r.classOf(call) == sketch.Chan {
			r.follow()
		}
		r.mayEnd = r.mayEnd || callee.Name() == "panic"
	case *types.Var:
		r.callsOut, r.mayEnd = true, r.mayEnd || models.SoundsFatal(callee.Name())
		if callee.Kind() == types.PackageVar {
			r.fieldCalls = append(r.fieldCalls, fieldCall{field: callee})
		}
		if r.class(callee.Type()) == sketch.CancelFunc {
			r.check()
		} else if callee.Kind() == types.ParamVar || callee.IsField() {
			r.follow()
			r.fieldCalls = append(r.fieldCalls, fieldCall{field: callee.Origin()})
		} else if callee.Kind() == types.LocalVar {
			r.touches = true
		} else if id, ok := soleArgument(call); ok && r.contexts[r.info.Uses[id]] && r.classOf(call) == sketch.Pointer {
			r.passed[id] = true // to the getter of a logger or the like, under a short name
		}
	case *types.Func:
		r.named(call, callee)
	}
}

func soleArgument(call *ast.CallExpr) (id *ast.Ident, ok bool) {
	if len(call.Args) == 1 {
		id, ok = call.Args[0].(*ast.Ident)
	}
	return id, ok
}

func (r *reader) named(call *ast.CallExpr, callee *types.Func) {
	name := r.lower.FuncName(callee)
	selector, _ := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	switch member := callee.Name(); member {
	case "Done", "Err", "Value":
		if selector != nil && r.classOf(selector.X) == sketch.Context {
			name = "context.Context." + member
		}
	}
	model := models.Of(name)
	if lower.IsRemote(callee.Signature()) && isInterfaceMethod(callee) {
		model = models.RemoteCall
	}
	r.mayEnd = r.mayEnd || models.SoundsFatal(callee.Name())
	r.callsOut = r.callsOut || model == (models.Model{}) || !models.Standard(models.PackageOf(name))
	var f *Func
	if model == (models.Model{}) {
		f = r.Lookup(name)
		if r.addCallee(f); f != nil && r.InTest == f.InTest {
			if f.calls++; r.statement == call {
				f.host = r.Func
			}
		}
		r.root = r.root || name == models.Serve && r.distance == 0 || f != nil && r.contexts != nil && lower.ContextTwin(callee) != ""
		if selector != nil && isInterfaceMethod(callee) {
			r.fieldCalls = append(r.fieldCalls, fieldCall{r.variableOf(selector.X), callee.Name()})
			r.reach(r.implementationOf(selector.X), callee.Name())
		}
		for result := range callee.Signature().Results().Variables() {
			if r.class(result.Type()) == sketch.CancelFunc {
				r.check()
			}
		}
	}
	r.modelled(model)
	r.root = r.root || r.makesRoot(call, name, model)
	if models.AdvancesRows(name) || selector != nil && lower.AdvancesAbstractRows(r.info.TypeOf(selector.X), callee.Name()) {
		if r.root = true; r.contexts == nil {
			r.check() // the query may be its caller's
		}
	}
	if r.contexts != nil && (model.Has(models.Retries|models.Awaits) || models.Queues(name)) {
		r.root = true
	}
	if models.AwaitsClients(name) {
		r.check()
	}
	r.touches = r.touches || callee.Name() == "Close" || model.Has(models.Reads|models.Writes) && r.takesConn(call, selector)
	if r.contexts == nil || f == nil && !model.Has(models.Quiet) {
		return
	}
	operands := call.Args
	if selector != nil {
		operands = append(slices.Clip(operands), selector.X)
	}
	for _, operand := range operands {
		if id, ok := operand.(*ast.Ident); ok && r.contexts[r.info.Uses[id]] {
			if r.passed[id] = true; f != nil {
				r.passesTo = append(r.passesTo, f)
			}
		}
	}
}

func (r *reader) takesFunction() bool {
	decl, ok := r.node.(*ast.FuncDecl)
	return ok && slices.ContainsFunc(decl.Type.Params.List, func(param *ast.Field) bool { return r.classOf(param.Type).Callable() })
}

func (r *reader) takesConn(call *ast.CallExpr, method *ast.SelectorExpr) bool {
	return method != nil && r.classOf(method.X) == sketch.Conn || len(call.Args) > 0 && r.classOf(call.Args[0]) == sketch.Conn
}

func (r *reader) addCallee(callee *Func) {
	if callee != nil && !slices.Contains(r.callees, callee) {
		r.callees = append(r.callees, callee)
		r.mayEnd = r.mayEnd || callee.Traits&endings != 0
	}
}

func isInterfaceMethod(fn *types.Func) bool {
	recv := fn.Signature().Recv()
	return recv != nil && types.IsInterface(recv.Type())
}

func (r *reader) modelled(model models.Model) {
	r.mayEnd = r.mayEnd || model.Effect == models.Exit || model.Has(models.StartsFatal)
	switch model.Effect {
	case models.Lock:
		r.locks, r.locked = r.locks+1, true
	case models.Unlock:
		r.locks--
	case models.Annotate, models.Detach, models.Count, models.Delete, models.Identity:
		r.follow()
	case models.RunOnce, models.Put:
		r.follow()
		r.root = r.root || r.contexts != nil
		if model.Effect == models.RunOnce && r.contexts == nil && r.takesFunction() {
			r.Traits |= sketch.KeepsContext // in whatever its caller's function captures
		}
	case models.Background, models.Ambient, models.NewError, models.Errorf, models.WrapError, models.Is, models.Exit:
	case models.None:
		if model.Has(models.Remote|models.Bound|models.Disbands|models.Recycles|models.Decides|models.Wakes|models.Enlists) || model.Twin != "" {
			r.follow()
		}
		r.touches = r.touches || model.Has(models.Interrupts|models.Limits|models.Flags)
		r.remote = r.remote || model.Has(models.Remote)
		binds, dials := model.Has(models.Carries) && model.Has(models.Bound), model.Has(models.Opens) && model.Has(models.Remote)
		r.blind = r.blind || model.IsBlind() || binds || dials
	default:
		r.check()
	}
}

// propagate passes what was read of each function on to its callers.
func (c *Catalog) propagate(guard func(*Func, func())) {
	callers := map[*Func][]*Func{}
	for _, f := range c.funcs {
		for _, callee := range f.callees {
			callers[callee] = append(callers[callee], f)
		}
		if f.takesContext && !f.usesContext {
			f.Traits |= sketch.ReadsContext
		}
	}
	c.findEndings(callers, guard)
	for work := slices.Clone(c.funcs); len(work) > 0; work = work[1:] {
		if f := work[0]; f.inherit() {
			work = append(work, callers[f]...)
		}
	}
}

// inherit updates f from its callees, and reports whether that changed it.
func (f *Func) inherit() bool {
	traits, distance, root := f.Traits, f.distance, f.root
	for _, callee := range f.callees {
		f.distance = min(f.distance, callee.distance+f.stepTo(callee))
		f.Traits |= callee.Traits & sketch.Active
		if callee.Traits&sketch.Direct != 0 {
			f.Traits |= sketch.Busy
		}
		mayMisuseContext := callee.Traits&sketch.KeepsContext != 0 || callee.blind || callee.keepsError || f.locked && callee.remote
		f.root = f.root || callee.Traits&sketch.Busy != 0 || callee.root && callee.Host() == f || f.takesContext && mayMisuseContext
	}
	if f.Traits&sketch.Direct != 0 {
		f.Traits |= sketch.Busy
	}
	if f.distance < far {
		f.Traits |= sketch.Active
	}
	f.root = f.root || f.Traits&sketch.Busy != 0
	if slices.ContainsFunc(f.passesTo, func(callee *Func) bool { return callee.Traits&sketch.ReadsContext == 0 }) {
		f.Traits &^= sketch.ReadsContext
	}
	return f.Traits != traits || f.distance != distance || f.root != root
}

// makesRoot reports whether a call is reason enough to look at the function that makes it.
func (r *reader) makesRoot(call *ast.CallExpr, name string, model models.Model) bool {
	switch {
	case r.mayCompensate(call, model):
		return true
	case model.Accepts() && r.repeats:
		return true
	}
	return r.contexts != nil && r.unlocksUnderContext(call, name)
}
