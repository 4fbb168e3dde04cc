package catalog

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A survey is what the syntax of a function tells.
type survey struct {
	extent
	callees    []*Func
	fieldCalls []fieldCall
	distance   int  // calls between it and an operation that the engine follows
	root       bool // a defect can show in it
	keepsError bool // it puts what may hold an error in a locked map
	remote     bool // it calls another process
	locked     bool // it has taken a lock
	blind      bool // it makes a call that should have a context

	takesSignal  bool // a channel or cancel function
	takesContext bool
	usesContext  bool    // by itself
	passesTo     []*Func // that it gives its context

	mayEnd   bool // some call in it may never return
	callsOut bool // it calls more than the standard library's modelled functions
}

// A reader surveys one function.
type reader struct {
	*Catalog
	*Func
	contexts   map[types.Object]bool // parameters
	passed     map[*ast.Ident]bool   // mentions of them that are accounted for
	statement  ast.Expr              // the latest that stands by itself
	locks      int                   // that it takes, less those that it releases
	registers  bool                  // it has made an entry in a field under one
	touches    bool                  // it uses a connection, calls a callback, or closes or kills something
	repeats    bool                  // it has a loop that does not count its passes
	asideUntil token.Pos             // the end of the log line or row of constants that is being read
	hasContext bool                  // in a local variable
	mayBeNil   bool                  // some return statement may give a nil error

	failureFrom, failureUntil token.Pos // the latest code that may run only after a failure
}

func (c *Catalog) read(f *Func) {
	f.distance = far
	r := reader{Catalog: c, Func: f}
	if f.init != nil {
		r.initialised(f.init)
		ast.Inspect(f.init.Rhs, r.visit)
		return
	}
	decl := f.node.(*ast.FuncDecl)
	sig := c.info.Defs[decl.Name].Type().(*types.Signature)
	r.parameters(sig)
	for param := range sig.Params().Variables() {
		class := r.class(param.Type())
		f.takesSignal = f.takesSignal || class == sketch.Chan || class == sketch.CancelFunc
	}
	f.takesContext = r.contexts != nil
	ast.Inspect(decl.Body, r.visit)
	f.root = f.root || r.blind && (r.contexts != nil || r.hasContext) || r.remote && (r.repeats || slices.Contains(f.callees, f))
	f.root = f.root || f.takesContext && f.locked && f.remote
	if r.locks != 0 || (r.touches || r.keepsError || r.registers) && r.size <= maxWrapper || r.isAccessor(decl.Body, sig) {
		r.follow()
	}
	for result := range sig.Results().Variables() {
		if r.class(result.Type()) == sketch.CancelFunc {
			f.Traits |= sketch.GivesCancel
		}
	}
	if results := sig.Results(); results.Len() == 1 && r.class(results.At(0).Type()) == sketch.Error && !r.mayBeNil {
		f.Traits |= sketch.Fails
	}
	r.noteForwarding(decl.Body)
}

// follow notes an operation that matters to the function's callers.
func (r *reader) follow() { r.distance = 0 }

// check notes an operation that can be part of a defect.
func (r *reader) check() {
	r.follow()
	r.Traits |= sketch.Direct
}

func (r *reader) class(t types.Type) sketch.Class {
	if t == nil {
		return sketch.Any
	}
	return r.lower.ClassOf(t)
}

func (r *reader) classOf(e ast.Expr) sketch.Class { return r.class(r.info.TypeOf(e)) }

func (r *reader) parameters(sig *types.Signature) {
	for param := range sig.Params().Variables() {
		if r.class(param.Type()) == sketch.Context || lower.IsRequest(param.Type()) || lower.IsRouterContext(param.Type()) {
			if r.contexts == nil {
				r.contexts, r.passed = map[types.Object]bool{}, map[*ast.Ident]bool{}
			}
			r.contexts[param] = true
		}
	}
}

// isAccessor reports whether a body only fetches or builds something that the engine tracks.
func (r *reader) isAccessor(body *ast.BlockStmt, sig *types.Signature) bool {
	for result := range sig.Results().Variables() {
		if class := r.class(result.Type()); class == sketch.Chan || class == sketch.Context || class == sketch.CancelFunc {
			return r.size <= maxWrapper
		}
	}
	if r.size > maxWrapper || r.countStatements(body) != 1 {
		return false
	}
	ret, ok := body.List[len(body.List)-1].(*ast.ReturnStmt)
	if !ok || len(ret.Results) != 1 {
		return false
	}
	if r.classOf(ret.Results[0]) == sketch.Duration {
		return r.info.Types[ret.Results[0]].Value != nil
	}
	_, isField := ret.Results[0].(*ast.SelectorExpr)
	return isField && r.classOf(ret.Results[0]) == sketch.Error
}

func (r *reader) visit(n ast.Node) bool {
	switch n := n.(type) {
	case nil:
		return true
	case *ast.Ident:
		if r.contexts != nil && r.contexts[r.info.Uses[n]] && !r.passed[n] {
			r.usesContext = true
		}
	case *ast.ExprStmt:
		r.statement = n.X
	case *ast.GoStmt, *ast.SelectStmt, *ast.SendStmt:
		r.check()
	case *ast.UnaryExpr:
		switch n.Op {
		case token.ARROW:
			r.check()
		case token.AND:
			r.assigned(r.variableOf(n.X), nil)
		}
	case *ast.ValueSpec:
		r.declared(n)
	case *ast.RangeStmt:
		r.assigned(r.variableOf(n.Key), nil)
		r.assigned(r.variableOf(n.Value), nil)
		if r.classOf(n.X) == sketch.Chan {
			r.check()
		}
	case *ast.ForStmt:
		if _, counts := n.Post.(*ast.IncDecStmt); !counts || n.Cond == nil {
			r.root, r.repeats = r.root || r.contexts != nil || r.retries(n), true
		}
	case *ast.BranchStmt:
		if n.Tok == token.GOTO {
			r.root, r.repeats = r.root || r.contexts != nil || r.size <= maxWrapper, true
		}
	case *ast.FuncLit:
		if sig, ok := r.info.TypeOf(n).(*types.Signature); ok {
			r.parameters(sig)
		}
	case *ast.SelectorExpr:
		if name := n.Sel.Name; name == "Canceled" || name == "DeadlineExceeded" {
			if obj := r.info.Uses[n.Sel]; obj != nil && obj.Pkg() != nil && obj.Pkg().Path() == "context" {
				r.check()
			}
		}
	case *ast.IncDecStmt:
		if isKept(n.X) && n.Tok == token.DEC {
			r.follow()
		}
	case *ast.BinaryExpr:
		r.comparison(n)
	case *ast.AssignStmt:
		r.assignment(n)
	case *ast.CompositeLit:
		r.literal(n)
	case *ast.ReturnStmt:
		r.mayBeNil = r.mayBeNil || len(n.Results) != 1 || !r.isFailure(n.Results[0])
	case *ast.CallExpr:
		r.call(n)
	}
	r.noteFailureBranch(n)
	r.measure(n)
	return true
}

func (r *reader) assignment(assign *ast.AssignStmt) {
	for i, lhs := range assign.Lhs {
		var value ast.Expr
		if len(assign.Rhs) == len(assign.Lhs) {
			value = assign.Rhs[i]
		}
		r.assigned(r.variableOf(lhs), value)
		if id, isVariable := lhs.(*ast.Ident); isVariable {
			if _, isCall := assign.Rhs[0].(*ast.CallExpr); isCall && i == 0 && assign.Tok == token.DEFINE && r.info.Defs[id] != nil {
				r.hasContext = r.hasContext || r.class(r.info.Defs[id].Type()) == sketch.Context
			}
			continue
		}
		if entry, ok := lhs.(*ast.IndexExpr); ok && r.locked && isKept(entry) && r.classOf(entry.X) == sketch.Map {
			r.registers = true
		}
		if r.mayKeepError(lhs, value) {
			r.root, r.keepsError = r.root || r.contexts != nil, value != nil
		}
		if r.kept(value); assign.Tok == token.SUB_ASSIGN {
			r.follow()
		}
	}
}

// mayKeepError reports whether an assignment can keep a call's error in a field, or in an entry of one.
func (r *reader) mayKeepError(lhs, value ast.Expr) bool {
	if _, isEntry := lhs.(*ast.IndexExpr); isEntry && value != nil {
		return isKept(lhs) && r.locked && !r.classOf(value).Scalar()
	}
	return value == nil && r.classOf(lhs) == sketch.Error
}

// comparison follows a test of one field against another, which may be a limit.
func (r *reader) comparison(e *ast.BinaryExpr) {
	if isKept(e.X) && isKept(e.Y) && (e.Op == token.GEQ || e.Op == token.LSS || e.Op == token.EQL) && r.classOf(e.X) == sketch.Int {
		r.follow()
	}
}

// isKept reports whether e is a field, or an element of one.
func isKept(e ast.Expr) bool {
	if element, ok := e.(*ast.IndexExpr); ok {
		e = element.X
	}
	_, isField := e.(*ast.SelectorExpr)
	return isField
}

// kept follows a context, channel or function that goes from a variable into a field or element.
func (r *reader) kept(value ast.Expr) {
	if call, ok := value.(*ast.CallExpr); ok && len(call.Args) == 2 && types.ExprString(call.Fun) == "append" {
		value = call.Args[1]
	}
	if id, ok := value.(*ast.Ident); ok {
		if v, ok := r.info.Uses[id].(*types.Var); ok {
			if class := r.class(v.Type()); class == sketch.Context || class == sketch.Chan || class.Callable() {
				r.follow()
			}
			if r.class(v.Type()) == sketch.Context {
				r.Traits |= sketch.KeepsContext
				r.root = true
			}
		}
	}
}

func (r *reader) isFailure(e ast.Expr) bool {
	if call, ok := e.(*ast.CallExpr); ok {
		if fn := typeutil.StaticCallee(r.info, call); fn != nil {
			effect := models.Of(r.lower.FuncName(fn)).Effect
			return effect == models.NewError || effect == models.Errorf
		}
	}
	class := r.classOf(e)
	return class == sketch.Pointer || class == sketch.Struct
}
