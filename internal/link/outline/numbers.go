package outline

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"time"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
)

func (b *builder) number(e ast.Expr, known types.TypeAndValue) Ref {
	if b.class(known.Type) != Amount {
		return 0
	}
	n, exact := constant.Int64Val(constant.ToInt(known.Value))
	switch {
	case !exact:
		return 0
	case b.hasUnit(e):
		return b.add(Value{Op: Number, Class: Amount, Flags: HasUnit, Int: n, At: b.place(e)})
	case n > 1 && lower.TypeName(known.Type) == "time.Duration":
		return b.add(Value{Op: Number, Class: Amount, Int: n, At: b.place(e)})
	}
	return b.share(shareKey{op: Number, class: Amount, n: n})
}

// hasUnit reports whether a constant is worked out from a unit of time.
func (b *builder) hasUnit(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		id, _ := n.(*ast.Ident)
		named, ok := b.info.Uses[id].(*types.Const)
		if !ok || lower.TypeName(named.Type()) != "time.Duration" {
			continue
		}
		if b.isGivenUnit(named) {
			return true
		}
	}
	return false
}

// isGivenUnit tells a named duration such as 5 * time.Second from one such as 500.
func (b *builder) isGivenUnit(named *types.Const) bool {
	value, _ := constant.Int64Val(named.Val())
	switch length := time.Duration(value); {
	case named.Pkg().Path() == "time" || length >= 100*time.Microsecond:
		return true
	case named.Pkg() != b.pkg:
		return length > 0 && length%time.Microsecond == 0 // how it is written cannot be seen
	}
	for _, file := range b.files {
		path, _ := astutil.PathEnclosingInterval(file, named.Pos(), named.Pos())
		if spec, ok := path[min(1, len(path)-1)].(*ast.ValueSpec); ok {
			i := slices.IndexFunc(spec.Names, func(name *ast.Ident) bool { return name.Pos() == named.Pos() })
			return i >= len(spec.Values) || b.hasUnit(spec.Values[i])
		}
	}
	return false
}

func (b *builder) arith(op int64, operands ...Ref) Ref {
	isBound := op == Min || op == Max
	if !isBound && slices.Contains(operands, 0) || len(trimmed(operands)) == 0 {
		return 0
	}
	switch token.Token(op) {
	case token.ADD, token.SUB, token.MUL, token.QUO, token.SHL, token.Token(Min), token.Token(Max):
		return b.add(Value{Op: Arith, Class: Amount, Int: op, Args: operands})
	}
	return 0
}

// flagSetting returns the number that a call defines as a command-line flag, and notes where it is put.
func (b *builder) flagSetting(call *ast.CallExpr) Ref {
	setting := Value{Op: Setting, Class: Amount, At: b.place(call)}
	var target ast.Expr
	for _, arg := range call.Args {
		address, isAddress := arg.(*ast.UnaryExpr)
		switch {
		case isAddress && address.Op == token.AND:
			target = address.X
		case b.classOf(arg) == Amount:
			setting.Base = b.expr(arg)
		case setting.Name == 0 && b.text(arg) != "":
			setting.Name = b.name("-" + b.text(arg))
		}
	}
	ref := b.add(setting)
	if target != nil {
		b.assign(target, ref)
	}
	return ref
}

// taggedSetting returns the number that a decoder puts in a field, with the default that its tag gives.
func (b *builder) taggedSetting(field *types.Var, tag string) Ref {
	setting := Value{Op: Setting, Class: Amount, Name: b.name(field.Name())}
	setting.At = b.placeAt(field.Pos(), field.Pos()+token.Pos(len(field.Name())))
	for _, key := range models.DefaultTags {
		text := reflect.StructTag(tag).Get(key)
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			setting.Base = b.share(shareKey{op: Number, class: Amount, n: n})
		} else if d, err := time.ParseDuration(text); err == nil {
			setting.Base = b.add(Value{Op: Number, Class: Amount, Flags: HasUnit, Int: int64(d), At: setting.At})
		}
	}
	return b.add(setting)
}
