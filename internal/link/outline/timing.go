package outline

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// isPolicy reports whether a type is a struct with a duration or a handler in it, such as a retry policy or middleware.
func isPolicy(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	if !ok || models.InStandardLibrary(models.PackageOf(lower.TypeName(t))) {
		return false
	}
	for field := range fields.Fields() {
		if named, ok := field.Type().(*types.Named); ok && (named.Obj().Name() == "Duration" || servesRequests(named)) {
			return true
		}
	}
	return false
}

// isOfPolicy reports whether a field of a type is told apart for each literal of a Policy.
func (b *builder) isOfPolicy(t types.Type) bool {
	return b.class(t) == Amount || b.class(t) == Client || b.class(t) != Untracked && servesRequests(t)
}

// bearsOnTime reports whether a call that no rule asks about tells how long something takes.
func (b *builder) bearsOnTime(v Value, name string, model models.Model, sig *types.Signature) bool {
	switch {
	case name == models.SetLimit, models.AlsoWaits(name):
		return true
	case model.Effect == models.Lock, model.Effect == models.CondWait:
		return true
	case model.Effect == models.Unlock:
		return v.Flags&Defer == 0
	case model.Has(models.StaysBelow):
		return len(v.Args) > 0
	case model.Has(models.Reads | models.Limits):
		return v.Base != 0 || models.IsConnection(models.Owner(name))
	}
	if b.Values[v.Base].Class == Router {
		return true
	}
	return sig.Results().Len() > 0 && b.class(sig.Results().At(0).Type()) != Untracked && servesRequests(sig.Results().At(0).Type())
}

// send notes that a channel is sent to or closed.
func (b *builder) send(channel ast.Expr, at ast.Node, waits bool) {
	v := Value{Op: Send, Name: b.name(b.variableName(channel))}
	if waits {
		v.Int, v.At = 1, b.place(at)
	}
	b.add(v)
}

// nameChannels gives the latest Wait the names of the channels that it receives from, or nil for a case that sends.
func (b *builder) nameChannels(channels ...ast.Expr) {
	names := make([]string, len(channels))
	for i, channel := range channels {
		names[i] = b.variableName(channel)
	}
	b.Values[len(b.Values)-1].Name = b.name(strings.Join(names, ","))
}

// describeSelect gives the latest Wait its channels, and notes which of its cases leave.
func (b *builder) describeSelect(stmt *ast.SelectStmt) {
	channels := make([]ast.Expr, len(stmt.Body.List))
	for i, clause := range stmt.Body.List {
		clause := clause.(*ast.CommClause)
		switch comm := clause.Comm.(type) {
		case *ast.ExprStmt:
			channels[i] = ast.Unparen(comm.X).(*ast.UnaryExpr).X
		case *ast.AssignStmt:
			channels[i] = ast.Unparen(comm.Rhs[0]).(*ast.UnaryExpr).X
		}
		if len(clause.Body) == 0 || b.continued {
			continue
		}
		last := clause.Body[len(clause.Body)-1]
		if b.exits(last) || breaks(last) && last.(*ast.BranchStmt).Label != nil {
			b.Values[len(b.Values)-1].Int |= 1 << i
		}
	}
	b.nameChannels(channels...)
}

// noteStop marks the latest call that can fail, if a condition does no more than compare its error with nil.
func (b *builder) noteStop(cond ast.Expr, op token.Token) {
	test, ok := cond.(*ast.BinaryExpr)
	if ok && test.Op == op && b.classOf(test.X) == Error && b.info.Types[test.Y].IsNil() {
		b.stops(b.unchecked)
	}
}

// noteReturned marks the latest call that can fail, if its error is what the function gives.
func (b *builder) noteReturned(last Ref) {
	if v := b.Values[last]; v.Class == Error && (last == b.unchecked || v.Op == Result && v.Base == b.unchecked) {
		b.stops(b.unchecked)
	}
}

func (b *builder) stops(call Ref) {
	if call != 0 && !b.continued {
		b.Values[call].Flags |= Stops
	}
}

// noteCounter marks the variable that a loop's last clause steps up by one.
func (b *builder) noteCounter(post ast.Stmt) {
	step, ok := post.(*ast.IncDecStmt)
	if !ok || step.Tok != token.INC {
		return
	}
	id, _ := step.X.(*ast.Ident)
	variable, _ := b.info.Uses[id].(*types.Var)
	if counter := b.values[variable]; b.Values[counter].Op == Either {
		one := b.share(shareKey{op: Number, class: Amount, n: 1})
		b.Values[counter].Base = one
	}
}

// rangeCounter gives its value to the variable of a loop over a count.
func (b *builder) rangeCounter(stmt *ast.RangeStmt, line int32) {
	if stmt.Key == nil || stmt.Tok != token.DEFINE {
		return
	}
	zero, one := b.share(shareKey{op: Number, class: Amount}), b.share(shareKey{op: Number, class: Amount, n: 1})
	b.assign(stmt.Key, b.add(Value{Op: Either, Class: Amount, Int: int64(line), Base: one, Args: []Ref{zero, 0}}))
}

// policyLiteral returns the Literal that some stores fill in, or 0 if the link does not tell the values of its type apart.
func (b *builder) policyLiteral(t types.Type, stores []Ref) Ref {
	if class := b.class(t); class == Policy || class == Router {
		return b.add(Value{Op: Literal, Class: class, Name: b.name(lower.TypeName(t)), Args: stores})
	}
	return 0
}
