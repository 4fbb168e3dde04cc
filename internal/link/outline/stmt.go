package outline

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/cancellint/cancellint/internal/engine/models"
)

func (b *builder) block(list []ast.Stmt) {
	held, lazy, outer := b.held, b.lazy, b.statement
	for i, stmt := range list {
		b.statement = stmt
		b.stmt(stmt)
		b.lazy = b.lazy || b.skipsOnceFilled(stmt, list[i+1:])
	}
	b.held, b.lazy, b.statement = held, lazy, outer
}

func (b *builder) stmt(stmt ast.Stmt) {
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		b.expr(stmt.X)
		b.settle(b.exits(stmt))
	case *ast.AssignStmt:
		b.assignment(stmt)
	case *ast.IncDecStmt:
		b.assign(stmt.X, 0)
	case *ast.SendStmt:
		b.addTo(stmt.Chan, b.as(stmt.Value, elemOf(b.info.TypeOf(stmt.Chan))))
		b.send(stmt.Chan, stmt, true)
	case *ast.DeclStmt:
		for _, spec := range stmt.Decl.(*ast.GenDecl).Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok {
				b.valueSpec(spec)
			}
		}
	case *ast.GoStmt:
		b.call(stmt.Call, Go)
	case *ast.DeferStmt:
		b.call(stmt.Call, Defer)
	case *ast.ReturnStmt:
		b.returnStmt(stmt)
	case *ast.BranchStmt:
		if stmt.Tok == token.BREAK {
			b.leaveLoops(false)
		}
		b.continued = b.continued || stmt.Tok == token.CONTINUE
	case *ast.BlockStmt:
		b.block(stmt.List)
	case *ast.LabeledStmt:
		b.stmt(stmt.Stmt)
	case *ast.IfStmt:
		b.ifStmt(stmt)
	case *ast.SwitchStmt:
		b.switchStmt(stmt)
	case *ast.TypeSwitchStmt:
		b.typeSwitch(stmt)
	case *ast.SelectStmt:
		b.selectStmt(stmt)
	case *ast.ForStmt:
		b.forStmt(stmt)
	case *ast.RangeStmt:
		b.rangeStmt(stmt)
	}
}

// settle notes that the latest error has been dealt with, by leaving the function or not.
func (b *builder) settle(leaves bool) {
	if leaves && b.unchecked != 0 {
		b.Values[b.unchecked].Flags |= Escalates
	}
	b.unchecked = 0
}

func (b *builder) returnStmt(stmt *ast.ReturnStmt) {
	var wanted []types.Type
	var values []Ref
	for result := range b.sig.Results().Variables() {
		wanted, values = append(wanted, result.Type()), append(values, b.values[result])
	}
	if len(stmt.Results) > 0 {
		values = b.list(stmt.Results, wanted)
		b.noteReturned(values[len(values)-1])
	}
	for i, value := range values {
		b.returned[i] = append(b.returned[i], value)
	}
	b.settle(true)
	b.leaveLoops(true)
}

// An arm is one way through a choice.
type arm struct {
	body      []ast.Stmt
	onFailure bool
	isCase    bool
	isLazy    bool
	enter     func()
}

// choose walks the arms of an if, switch or select. One of them runs if the choice is complete.
func (b *builder) choose(arms []arm, complete bool) {
	var ways [][]binding
	if !complete {
		ways = append(ways, nil)
	}
	outer, before := b.region, b.frame
	choice, carriesOn := b.open(Region{Kind: Choice}), false
	for _, a := range arms {
		region := Region{Kind: Arm, OnFailure: a.onFailure, IsCase: a.isCase}
		if len(a.body) > 0 {
			region.Leaves, region.Breaks = b.exits(a.body[len(a.body)-1]), breaks(a.body[len(a.body)-1])
		}
		b.region, b.unchecked = choice, 0
		b.open(region)
		b.aftermath = before.aftermath || a.onFailure && before.worked
		b.lazy = before.lazy || a.isLazy
		mark := len(b.trail)
		if a.enter != nil {
			a.enter()
		}
		b.block(a.body)
		if way := b.undo(mark); !region.Leaves {
			ways, carriesOn = append(ways, way), carriesOn || b.aftermath && !a.onFailure
		}
	}
	b.region, b.unchecked, b.aftermath = outer, before.unchecked, before.aftermath || carriesOn
	b.lazy = before.lazy
	b.join(ways)
}

func (b *builder) open(region Region) int32 {
	region.Parent = b.region
	b.region, b.Regions = int32(len(b.Regions)), append(b.Regions, region)
	return b.region
}

// exits reports whether a statement ends its function.
func (b *builder) exits(stmt ast.Stmt) bool {
	if block, ok := stmt.(*ast.BlockStmt); ok && len(block.List) > 0 {
		return b.exits(block.List[len(block.List)-1])
	}
	expr, ok := stmt.(*ast.ExprStmt)
	if !ok {
		_, returns := stmt.(*ast.ReturnStmt)
		return returns
	}
	call, ok := expr.X.(*ast.CallExpr)
	if !ok {
		return false
	}
	switch callee := typeutil.Callee(b.info, call).(type) {
	case *types.Builtin:
		return callee.Name() == "panic"
	case *types.Func:
		return models.Of(b.names.FuncName(callee)).Effect == models.Exit
	}
	return false
}

func breaks(stmt ast.Stmt) bool {
	jump, ok := stmt.(*ast.BranchStmt)
	return ok && jump.Tok == token.BREAK
}

func (b *builder) ifStmt(stmt *ast.IfStmt) {
	held := b.held
	b.stmt(stmt.Init)
	b.expr(stmt.Cond)
	if b.exits(stmt.Body) {
		b.noteStop(stmt.Cond, token.NEQ)
	}
	failed, succeeded := b.testsError(stmt.Cond)
	arms := []arm{{body: stmt.Body.List, onFailure: failed, isLazy: b.fillsOnce(stmt)}}
	if stmt.Else != nil {
		arms = append(arms, arm{body: []ast.Stmt{stmt.Else}, onFailure: succeeded})
	}
	b.choose(arms, stmt.Else != nil)
	if n := len(stmt.Body.List); (failed || succeeded) && n > 0 {
		last := stmt.Body.List[n-1]
		if _, jumps := last.(*ast.BranchStmt); jumps || b.exits(last) {
			b.settle(failed && !jumps)
		}
	}
	b.held = held
}

// testsError says whether a condition holds on an error, or on the lack of one.
func (b *builder) testsError(cond ast.Expr) (failed, succeeded bool) {
	switch cond := ast.Unparen(cond).(type) {
	case *ast.BinaryExpr:
		if cond.Op == token.LAND || cond.Op == token.LOR {
			if failed, succeeded = b.testsError(cond.X); failed || succeeded {
				return failed, succeeded
			}
			return b.testsError(cond.Y)
		}
		if b.classOf(cond.X) == Error {
			succeeded = cond.Op == token.EQL && b.info.Types[cond.Y].IsNil()
			return !succeeded, succeeded
		}
	case *ast.CallExpr:
		return len(cond.Args) > 0 && b.classOf(cond.Args[0]) == Error, false
	}
	return false, false
}

func (b *builder) switchStmt(stmt *ast.SwitchStmt) {
	b.stmt(stmt.Init)
	tag := b.expr(stmt.Tag)
	var arms []arm
	complete := false
	for _, clause := range stmt.Body.List {
		clause := clause.(*ast.CaseClause)
		a := arm{body: clause.Body}
		for _, e := range clause.List {
			b.expr(e)
			b.test(e, tag, e)
			failed, _ := b.testsError(e)
			a.onFailure = a.onFailure || failed || b.classOf(e) == Error
		}
		arms, complete = append(arms, a), complete || clause.List == nil
	}
	b.choose(arms, complete)
}

func (b *builder) typeSwitch(stmt *ast.TypeSwitchStmt) {
	b.stmt(stmt.Init)
	var subject Ref
	for n := range ast.Preorder(stmt.Assign) {
		if assertion, ok := n.(*ast.TypeAssertExpr); ok && assertion.Type == nil {
			subject = b.expr(assertion.X)
		}
	}
	var arms []arm
	for _, clause := range stmt.Body.List {
		for _, asked := range clause.(*ast.CaseClause).List {
			b.noteAsserted(subject, asked)
		}
		arms = append(arms, arm{body: clause.(*ast.CaseClause).Body, enter: func() {
			variable, ok := b.info.Implicits[clause].(*types.Var)
			if ok && (b.class(variable.Type()) == Interface || b.class(variable.Type()) == Function) {
				b.set(variable, subject)
			}
		}})
	}
	b.choose(arms, false)
}

func (b *builder) selectStmt(stmt *ast.SelectStmt) {
	var arms []arm
	var cases []Ref
	blocks, goesOnEnded := true, false
	for _, clause := range stmt.Body.List {
		clause := clause.(*ast.CommClause)
		channel, enter := b.communication(clause.Comm)
		a := arm{body: clause.Body, onFailure: b.isDone(channel), isCase: true, enter: enter}
		if a.onFailure {
			b.worked = true
			if b.exits(&ast.BlockStmt{List: a.body}) {
				b.stops(channel)
			}
			goesOnEnded = goesOnEnded || len(a.body) == 0 || !b.exits(a.body[len(a.body)-1])
		}
		arms, cases, blocks = append(arms, a), append(cases, channel), blocks && clause.Comm != nil
	}
	if blocks {
		b.wait(b.keyword(stmt.Select, token.SELECT), cases)
		b.describeSelect(stmt)
	}
	b.choose(arms, true)
	b.aftermath = b.aftermath || goesOnEnded
}

// communication returns the channel that a case receives from, and what assigns the value that it gets.
func (b *builder) communication(comm ast.Stmt) (channel Ref, enter func()) {
	switch comm := comm.(type) {
	case *ast.SendStmt:
		b.addTo(comm.Chan, b.as(comm.Value, elemOf(b.info.TypeOf(comm.Chan))))
		b.send(comm.Chan, comm, false)
	case *ast.ExprStmt:
		channel = b.expr(ast.Unparen(comm.X).(*ast.UnaryExpr).X)
	case *ast.AssignStmt:
		channel = b.expr(ast.Unparen(comm.Rhs[0]).(*ast.UnaryExpr).X)
		enter = func() { b.assign(comm.Lhs[0], b.sameClass(channel, comm.Rhs[0])) }
	}
	return channel, enter
}
