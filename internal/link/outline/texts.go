package outline

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// takesNames reports whether the strings that a function takes may name a route or a setting. No other strings are followed.
func (b *builder) takesNames(sig *types.Signature) bool {
	givesAmount := sig.Results().Len() > 0 && b.class(sig.Results().At(0).Type()) == Amount
	if givesAmount && lower.TypeName(sig.Results().At(0).Type()) == "time.Duration" {
		return true
	}
	for param := range sig.Params().Variables() {
		switch class := b.class(param.Type()); {
		case class == Router, class == Amount && givesAmount && sig.Params().Len() == 2:
			return true
		case class == Function, class == Interface:
			if servesRequests(param.Type()) {
				return true
			}
		}
	}
	return false
}

func servesRequests(t types.Type) bool {
	if elem := elemOf(t); elem != nil && t.Underlying() == t {
		t = elem
	}
	if sig, ok := t.Underlying().(*types.Signature); ok {
		return roleOf(sig) == Handler
	}
	name := lower.TypeName(t)
	return name == "net/http.Handler" || models.IsRouter(name)
}

func isString(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsString != 0
}

// addNames gives a call the texts among its arguments that name a route or a setting, and the name of its lock or channel.
func (b *builder) addNames(v *Value, call *ast.CallExpr, name string, model models.Model, sig *types.Signature) {
	set := func(i int, text Ref) {
		if text != 0 {
			v.Args = append(v.Args, make([]Ref, max(i+1-len(v.Args), 0))...)
			v.Args[i] = text
		}
	}
	method, _ := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	switch {
	case method != nil && (model.Effect == models.Lock || model.Effect == models.Unlock):
		set(0, b.textValue(b.lockName(method)))
	case name == models.Notify && endsProcess(call):
		set(2, b.textValue(b.variableName(call.Args[0])))
	case b.takesNames(sig), models.RouteOf(name).Action != models.NoRoute, model.Has(models.Registers):
		for i, arg := range call.Args[:min(len(call.Args), sig.Params().Len())] {
			t := sig.Params().At(i).Type()
			if isString(t) {
				set(i, b.words(arg))
			} else if elem := elemOf(t); elem != nil && isString(elem) {
				set(i, b.listOfWords(arg, call.Args[i:]))
			}
		}
	}
}

// endsProcess reports whether the signals that a call asks for may include one that tells a process to stop.
func endsProcess(notify *ast.CallExpr) bool {
	return len(notify.Args) == 1 || slices.ContainsFunc(notify.Args[1:], func(signal ast.Expr) bool {
		name, ok := signal.(*ast.SelectorExpr)
		return !ok || !models.OnlyNudges(name.Sel.Name)
	})
}

// pathIn returns a text that may be a route's path, or 0.
func (b *builder) pathIn(e ast.Expr) Ref {
	if text := b.text(e); strings.HasPrefix(text, "/") {
		return b.textValue(text)
	}
	if t := b.info.TypeOf(e); t != nil && isString(t) && b.takesNames(b.sig) {
		return b.words(e)
	}
	return 0
}

func (b *builder) textValue(text string) Ref {
	if text == "" {
		return 0
	}
	return b.share(shareKey{op: Text, name: text})
}

func (b *builder) listOfWords(first ast.Expr, all []ast.Expr) Ref {
	if lit, ok := first.(*ast.CompositeLit); ok {
		all = lit.Elts
	}
	return b.joined(",", all...)
}

var formatVerb = regexp.MustCompile(`%[a-z]`)

// words returns the text that an expression gives, with the value 0 for each part that is not known.
func (b *builder) words(e ast.Expr) Ref {
	if b.info.Types[e].Value != nil {
		return b.share(shareKey{op: Text, name: b.text(e)})
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if variable, ok := b.info.Uses[e].(*types.Var); ok {
			return b.values[variable]
		}
	case *ast.BinaryExpr:
		if e.Op == token.ADD {
			return b.joined("", e.X, e.Y)
		}
	case *ast.CallExpr:
		return b.wordsOfCall(e)
	}
	return 0
}

func (b *builder) wordsOfCall(call *ast.CallExpr) Ref {
	fn, ok := typeutil.Callee(b.info, call).(*types.Func)
	if !ok {
		return 0
	}
	switch b.names.FuncName(fn) {
	case "path.Join":
		return b.joined("/", call.Args...)
	case "fmt.Sprintf":
		var parts []Ref
		for i, between := range formatVerb.Split(b.text(call.Args[0]), len(call.Args)) {
			if i > 0 {
				parts = append(parts, b.words(call.Args[i]))
			}
			parts = append(parts, b.share(shareKey{op: Text, name: between}))
		}
		return b.add(Value{Op: Joined, Args: parts})
	}
	return 0
}

func (b *builder) joined(separator string, parts ...ast.Expr) Ref {
	v := Value{Op: Joined, Name: b.name(separator)}
	for _, part := range parts {
		v.Args = append(v.Args, b.words(part))
	}
	return b.add(v)
}

// variableName names a field or package variable as the link does, and a local variable as the source does; or else it returns "".
func (b *builder) variableName(e ast.Expr) string {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if variable, ok := b.info.Uses[e].(*types.Var); ok && variable.Kind() == types.PackageVar {
			return b.names.GlobalName(variable)
		}
		return e.Name
	case *ast.SelectorExpr:
		selection := b.info.Selections[e]
		if selection == nil {
			return b.variableName(e.Sel)
		}
		name, _ := lastField(selection.Recv(), selection.Index())
		return name
	}
	return ""
}

func (b *builder) lockName(method *ast.SelectorExpr) string {
	if selection := b.info.Selections[method]; selection != nil && len(selection.Index()) > 1 {
		name, _ := lastField(selection.Recv(), selection.Index()[:len(selection.Index())-1])
		return name
	}
	return b.variableName(method.X)
}

// reading returns the value of a call that reads the environment or the clock, or 0.
func (b *builder) reading(call *ast.CallExpr, name string, args []Ref) Ref {
	switch {
	case models.ReadsEnvironment(name):
		return b.add(Value{Op: Environment, Base: b.words(call.Args[0])})
	case models.ParsesNumber(name) && len(args) > 0 && b.Values[args[0]].Op == Environment:
		return b.add(Value{Op: Environment, Class: Amount, Base: b.Values[args[0]].Base, At: b.place(call)})
	case name == "time.ParseDuration":
		return b.textSetting(call)
	case name == "time.Time.Add" && len(args) > 0 && b.isNow(call.Fun):
		return b.add(Value{Op: FromNow, Base: args[0]})
	}
	return 0
}

// textSetting returns the duration that is parsed from a call such as lookup("NAME", "5s"), or 0.
func (b *builder) textSetting(parse *ast.CallExpr) Ref {
	lookup, ok := parse.Args[0].(*ast.CallExpr)
	if !ok || len(lookup.Args) != 2 {
		return 0
	}
	key := lookup.Args[0]
	if inner, ok := key.(*ast.CallExpr); ok && len(inner.Args) == 1 {
		key = inner.Args[0]
	}
	d, err := time.ParseDuration(b.text(lookup.Args[1]))
	if err != nil || b.text(key) == "" {
		return 0
	}
	fallback := b.share(shareKey{op: Number, class: Amount, n: int64(d)})
	return b.add(Value{Op: Environment, Class: Amount, Base: b.words(key), Args: []Ref{fallback}, At: b.place(parse)})
}

func (b *builder) isNow(method ast.Expr) bool {
	selector, ok := method.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	call, ok := selector.X.(*ast.CallExpr)
	if !ok {
		return false
	}
	fn, ok := typeutil.Callee(b.info, call).(*types.Func)
	return ok && b.names.FuncName(fn) == "time.Now"
}

// nameCommand notes the name that the literal of a command gives to a function in one of its fields.
func (b *builder) nameCommand(lit *ast.CompositeLit, t types.Type, field *types.Var, run Ref) {
	if run == 0 || !models.RunsCommand(field.Name()) {
		return
	}
	key := models.CommandName(lower.TypeName(t))
	i := slices.IndexFunc(lit.Elts, func(elt ast.Expr) bool {
		pair, ok := elt.(*ast.KeyValueExpr)
		return ok && pair.Key.(*ast.Ident).Name == key
	})
	if i >= 0 {
		name, _, _ := strings.Cut(b.text(lit.Elts[i].(*ast.KeyValueExpr).Value), " ")
		b.add(Value{Op: Named, Name: b.name(name), Base: run, At: b.place(lit.Elts[i])})
	}
}
