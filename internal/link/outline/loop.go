package outline

import (
	"go/ast"
	"go/token"
	"go/types"
)

func (b *builder) forStmt(stmt *ast.ForStmt) {
	b.stmt(stmt.Init)
	region := Region{Kind: Counted, At: b.keyword(stmt.For, token.FOR)}
	if stmt.Cond == nil {
		region.Kind = Endless
	}
	if _, counts := stmt.Post.(*ast.IncDecStmt); counts {
		region.Bound = b.passes(stmt.Cond)
	}
	b.loop(stmt, region, func() {
		b.noteCounter(stmt.Post)
		if region.Bound == 0 {
			b.expr(stmt.Cond)
			b.noteStop(stmt.Cond, token.EQL)
		}
		b.block(stmt.Body.List)
		b.stmt(stmt.Post)
	})
}

// passes returns how often a loop goes round whose counter, which has its first value, is stepped up to a bound.
func (b *builder) passes(cond ast.Expr) Ref {
	test, ok := cond.(*ast.BinaryExpr)
	if !ok || test.Op != token.LSS && test.Op != token.LEQ {
		return 0
	}
	passes := b.arith(int64(token.SUB), b.expr(test.Y), b.expr(test.X))
	if test.Op == token.LEQ {
		return b.arith(int64(token.ADD), passes, b.share(shareKey{op: Number, class: Amount, n: 1}))
	}
	return passes
}

func (b *builder) rangeStmt(stmt *ast.RangeStmt) {
	over := b.expr(stmt.X)
	region := Region{Kind: Counted, At: b.keyword(stmt.For, token.FOR)}
	_, isChannel := b.shapeOf(stmt.X).(*types.Chan)
	element := stmt.Value
	switch {
	case isChannel:
		region.Kind, element = Endless, stmt.Key
	case b.classOf(stmt.X) == Amount:
		region.Bound = over
	}
	b.loop(stmt, region, func() {
		if isChannel {
			b.wait(region.At, []Ref{over})
			b.nameChannels(stmt.X)
		} else if region.Bound != 0 {
			b.rangeCounter(stmt, region.At.Line)
		}
		if b.classOf(stmt.X) == Function && elemOf(b.info.TypeOf(stmt.X)) == nil {
			b.add(Value{Op: Call, Base: over, Held: b.held, At: region.At})
		} else if element != nil {
			b.assign(element, b.sameClass(over, element))
		}
		b.block(stmt.Body.List)
	})
}

func (b *builder) loop(stmt ast.Stmt, region Region, body func()) {
	outer, continued := b.region, b.continued
	b.continued = false
	b.repeat(stmt, region.At.Line, func() {
		b.open(region)
		body()
		b.region, b.unchecked, b.continued = outer, 0, continued
	})
}

// leaveLoops notes a way out of the innermost loop, or of all. Unless that is taken on an error or a signal,
// the loop works towards a goal, as a retry does, and does not serve for ever.
func (b *builder) leaveLoops(all bool) {
	for i := b.region; i != 0; i = b.Regions[i].Parent {
		switch region := &b.Regions[i]; {
		case region.OnFailure || region.IsCase:
			return
		case region.Kind >= Counted:
			if region.Kind = Counted; !all {
				return
			}
		}
	}
}
