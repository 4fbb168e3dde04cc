package outline

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// call notes a call, and returns its first result.
func (b *builder) call(call *ast.CallExpr, flags Flags) Ref {
	if fun := b.info.Types[call.Fun]; fun.IsType() {
		return b.conversion(call, fun.Type)
	}
	callee := typeutil.Callee(b.info, call)
	if builtin, ok := callee.(*types.Builtin); ok {
		return b.builtin(builtin.Name(), call)
	}
	sig, ok := b.shapeOf(call.Fun).(*types.Signature)
	if !ok {
		return 0
	}
	v, name := Value{Op: Call, Flags: flags}, ""
	params := sig
	if fn, ok := callee.(*types.Func); ok {
		name, params = b.callee(&v, call, fn), fn.Origin().Signature()
	} else {
		v.Base = b.expr(call.Fun)
	}
	if models.DefinesFlag(name) {
		return b.flagSetting(call)
	}
	if params.Params().Len() != sig.Params().Len() { // a method expression, whose receiver comes first
		v.Args = trimmed(b.arguments(call, sig)[1:])
	} else {
		v.Args = trimmed(b.arguments(call, params))
	}
	if b.omitsOptions(call, sig) {
		v.Flags |= NoOptions
	}
	model := models.Of(name)
	b.noteDefaultRoute(call)
	b.noteEnd(call, model, flags)
	b.noteClassified(call, v, model)
	b.noteTextSearched(call, name)
	if !b.matters(v, name, model, sig) && !b.bearsOnTime(v, name, model, sig) {
		return b.reading(call, name, v.Args)
	}
	b.addNames(&v, call, name, model, sig)
	v.Name, v.Held, v.At = b.name(name), b.held, b.place(call)
	b.describe(&v, call, name, sig)
	ref := b.add(v)
	b.noteWork(ref)
	b.register(call, v, sig)
	return ref
}

// callee returns the name of a function or method, and notes its receiver.
func (b *builder) callee(v *Value, call *ast.CallExpr, fn *types.Func) string {
	method, _ := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	selection := b.info.Selections[method]
	if selection == nil || selection.Kind() != types.MethodVal {
		return b.names.FuncName(fn)
	}
	var flags Flags
	v.Base, flags = b.receiver(method, selection)
	if v.Flags |= flags; flags == Invoke {
		v.Int = int64(b.name(lower.TypeName(selection.Recv())))
	}
	if name := "context.Context." + fn.Name(); b.isContext(selection.Recv()) && models.Of(name) != (models.Model{}) {
		return name
	}
	return b.names.FuncName(fn)
}

// arguments returns one value for each parameter.
func (b *builder) arguments(call *ast.CallExpr, sig *types.Signature) []Ref {
	params, count := sig.Params(), len(call.Args)
	if count == 1 {
		if several, ok := b.info.TypeOf(call.Args[0]).(*types.Tuple); ok {
			count = several.Len()
		}
	}
	last, packs := params.Len()-1, sig.Variadic() && !call.Ellipsis.IsValid()
	wanted := make([]types.Type, count)
	for i := range wanted {
		if wanted[i] = params.At(min(i, last)).Type(); packs && i >= last {
			wanted[i] = elemOf(wanted[i])
		}
	}
	// What is only printed is called by nobody.
	if fn, ok := typeutil.Callee(b.info, call).(*types.Func); ok && onlyReads(b.names.FuncName(fn)) {
		clear(wanted)
	}
	values := b.list(call.Args, wanted)
	if packs && count > last {
		class := b.class(params.At(last).Type())
		return append(values[:last:last], b.either(class, values[last:]...))
	}
	return values
}

// omitsOptions reports whether a call leaves a variadic list of functions empty. Its Args do not tell, as they leave out unknown values too.
func (b *builder) omitsOptions(call *ast.CallExpr, sig *types.Signature) bool {
	last := sig.Params().Len() - 1
	if !sig.Variadic() || len(call.Args) != last || b.class(sig.Params().At(last).Type()) != Function {
		return false
	}
	return !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		_, isSeveral := b.info.TypeOf(arg).(*types.Tuple)
		return isSeveral
	})
}

func onlyReads(name string) bool {
	model := models.Of(name)
	return model.Has(models.Quiet) || model.Effect >= models.NewError
}

// matters reports whether the link has a use for a call.
func (b *builder) matters(v Value, name string, model models.Model, sig *types.Signature) bool {
	has := func(classes ...Class) bool {
		return slices.ContainsFunc(v.Args, func(arg Ref) bool { return slices.Contains(classes, b.Values[arg].Class) })
	}
	givesContext := sig.Results().Len() > 0 && b.class(sig.Results().At(0).Type()) == Context
	switch {
	case model.Effect == models.Errorf, model.Effect == models.WrapError:
		return has(Error, Interface)
	case givesContext:
		return true
	case onlyReads(name):
		return false
	case !models.InStandardLibrary(models.PackageOf(name)):
		return true
	case model.Effect != models.None:
		return model.Effect <= models.Cleanup
	}
	if v.Flags&Invoke != 0 || model.Has(models.Remote|models.Listens) {
		return true
	}
	return has(Context, Function, Interface) || b.Values[v.Base].Class == Function
}

// describe adds to a call what its signature and its constant texts tell.
func (b *builder) describe(v *Value, call *ast.CallExpr, name string, sig *types.Signature) {
	results := sig.Results()
	if results.Len() > 0 {
		v.Class = b.class(results.At(0).Type())
	}
	if b.fails(sig) {
		v.Flags |= Fails
	}
	if v.Flags&Invoke != 0 && lower.IsRemote(sig) {
		v.Flags |= Remote
	}
	if b.opens(sig) {
		v.Flags |= Opens
	}
	if b.aftermath || b.isUnderContext(b.unchecked) {
		v.Flags |= Aftermath
	}
	if b.lazy {
		v.Flags |= Lazy
	}
	model := models.Of(name)
	if model.Effect == models.Background && name != models.Placeholder && b.isExplained(call, explainsDetaching) {
		v.Flags |= Explained
	}
	if model.Has(models.Listens) && b.isExplained(call, waivesServerLimits) {
		v.Flags |= Explained
	}
	if model.Has(models.Opens|models.Carries|models.Remote) && b.goesToThisMachine(call, name) {
		v.Flags |= Local
	}
	if model.Has(models.Listens) && slices.ContainsFunc(call.Args, b.isPrivate) {
		v.Flags |= Local
	}
	if model.Effect == models.Errorf && len(call.Args) > 0 && !strings.Contains(b.text(call.Args[0]), "%w") {
		v.Args = nil
	}
}

// opens reports whether a function gives something that may go on using its context.
func (b *builder) opens(sig *types.Signature) bool {
	for result := range sig.Results().Variables() {
		switch b.names.ClassOf(result.Type()) {
		case sketch.Chan, sketch.CancelFunc, sketch.Function:
			return true
		}
		for _, method := range models.StreamMethods {
			if found, _, _ := types.LookupFieldOrMethod(result.Type(), true, nil, method); found != nil {
				return true
			}
		}
	}
	return false
}

func (b *builder) isUnderContext(call Ref) bool {
	return slices.ContainsFunc(b.Values[call].Args, func(arg Ref) bool { return b.Values[arg].Class == Context && !b.isRootless(arg) })
}

// noteWork notes a call that may fail.
func (b *builder) noteWork(call Ref) {
	v := b.Values[call]
	if v.Flags&Fails == 0 || v.Flags&(Go|Defer) != 0 || models.Of(b.Names[v.Name]).Effect >= models.NewError {
		return
	}
	b.unchecked, b.worked = call, b.worked || b.isUnderContext(call)
}

// noteEnd notes a call after which a context that the function has made is no longer at hand.
func (b *builder) noteEnd(call *ast.CallExpr, model models.Model, flags Flags) {
	cancels := b.names.ClassOf(b.info.TypeOf(call.Fun)) == sketch.CancelFunc
	if flags == 0 && (cancels || model.Effect == models.Join) {
		b.held = b.given
	}
}

func (b *builder) noteClassified(call *ast.CallExpr, v Value, model models.Model) {
	asksForEnd := model.Effect == models.Is && b.sentinel(call.Args[len(call.Args)-1]) != ""
	if (asksForEnd || model.Has(models.Classifies)) && len(v.Args) > 0 && v.Args[0] != 0 {
		b.Values[v.Args[0]].Flags |= Classified
	}
}

// noteTextSearched notes that the text of an error is searched for that of a context's end.
func (b *builder) noteTextSearched(call *ast.CallExpr, name string) {
	if !models.SearchesText(name) {
		return
	}
	if !models.NamesEnd(b.text(call.Args[len(call.Args)-1])) && b.sentinel(errorPrinted(call.Args[len(call.Args)-1])) == "" {
		return
	}
	if id, ok := errorPrinted(call.Args[0]).(*ast.Ident); ok && b.classOf(id) == Error {
		if err := b.ident(id); err != 0 {
			b.Values[err].Flags |= Classified
		}
	}
}

// errorPrinted returns x if e is x.Error(), or else nil.
func errorPrinted(e ast.Expr) ast.Expr {
	if call, ok := e.(*ast.CallExpr); ok {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "Error" {
			return method.X
		}
	}
	return nil
}

// register notes a call of the function that protoc writes to serve an implementation of a service.
func (b *builder) register(call *ast.CallExpr, v Value, sig *types.Signature) {
	if sig.Params().Len() != 2 || len(v.Args) != 2 || !models.RegistersService(lower.TypeName(sig.Params().At(0).Type())) {
		return
	}
	service := sig.Params().At(1).Type()
	methods, ok := service.Underlying().(*types.Interface)
	if !ok {
		return
	}
	registration := Value{Op: Register, Name: b.name(lower.TypeName(service)), Base: v.Args[1], At: b.place(call)}
	for method := range methods.Methods() {
		if method.Exported() {
			registration.Args = append(registration.Args, b.share(shareKey{op: Text, name: method.Name()}))
		}
	}
	b.add(registration)
}

func (b *builder) conversion(call *ast.CallExpr, to types.Type) Ref {
	value := b.as(call.Args[0], to)
	if b.Values[value].Class == b.class(to) {
		return value
	}
	return 0
}

func (b *builder) builtin(name string, call *ast.CallExpr) Ref {
	t := b.info.TypeOf(call)
	var args []Ref
	for i, arg := range call.Args {
		if name == "append" && i > 0 && !call.Ellipsis.IsValid() {
			args = append(args, b.as(arg, elemOf(t)))
		} else {
			args = append(args, b.expr(arg))
		}
	}
	switch class := b.class(t); {
	case name == "close":
		b.send(call.Args[0], call, false)
	case name == "append":
		return b.either(class, args...)
	case name == "make" && class != Untracked:
		return b.share(shareKey{op: Nil})
	case name == "new" && class == Client:
		return b.add(Value{Op: Object, Class: Client, Name: b.name(lower.TypeName(t)), At: b.place(call)})
	case name == "min" && class == Amount:
		return b.arith(Min, args...)
	case name == "max" && class == Amount:
		return b.arith(Max, args...)
	}
	return 0
}
