package outline

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// A builder makes an outline in one walk over the syntax.
type builder struct {
	*Package
	fset  *token.FileSet
	pkg   *types.Package
	files []*ast.File
	info  *types.Info
	names *lower.Names

	dir       string // of the file that is being read
	generated bool
	comments  []*ast.CommentGroup
	decl      ast.Decl // that is being read
	index     map[string]Name
	classes   map[types.Type]Class
	shared    map[shareKey]Ref

	keepers lower.TestKeepers

	addresses
	variables
	frame
}

// A frame is the state of the walk through one function.
type frame struct {
	fn, region int32
	sig        *types.Signature
	returned   [][]Ref
	statement  ast.Stmt // the innermost

	given, held Ref  // the context that the function takes, and the one that it has at hand
	aftermath   bool // see Aftermath
	lazy        bool // see Lazy
	worked      bool // it has made a call under a context
	continued   bool // a pass of the innermost loop may have ended before this point
	unchecked   Ref  // the latest call whose error has not been dealt with
}

// Of returns the outline of a package. It leaves out tests, and names files from the package's directory.
func Of(fset *token.FileSet, pkg *types.Package, info *types.Info, files []*ast.File) *Package {
	b := &builder{
		Package: &Package{
			Path: pkg.Path(), IsMain: pkg.Name() == "main",
			Names: []string{""}, Funcs: []Func{{}}, Values: []Value{{}}, Regions: []Region{{}},
		},
		fset: fset, pkg: pkg, files: files, info: info, names: lower.NewNames(),
		index: map[string]Name{"": 0}, classes: map[types.Type]Class{}, shared: map[shareKey]Ref{},
		keepers:   lower.TestKeepers{},
		variables: variables{values: map[*types.Var]Ref{}},
	}
	files = slices.SortedFunc(slices.Values(files), func(x, y *ast.File) int {
		return cmp.Compare(fset.Position(x.Package).Filename, fset.Position(y.Package).Filename)
	})
	for _, file := range files {
		if b.isInTest(file) {
			continue
		}
		b.dir, b.generated = filepath.Dir(fset.Position(file.Package).Filename), ast.IsGenerated(file)
		b.comments = file.Comments
		for _, spec := range file.Imports {
			b.Imports = append(b.Imports, strings.Trim(spec.Path.Value, "\"`"))
		}
		for _, decl := range file.Decls {
			b.decl = decl
			b.guarded(decl)
		}
	}
	slices.Sort(b.Imports)
	b.Imports = slices.Compact(b.Imports)
	return b.Package
}

func (b *builder) isInTest(n ast.Node) bool {
	return strings.HasSuffix(b.fset.Position(n.Pos()).Filename, "_test.go")
}

func (b *builder) declaration(decl ast.Decl) {
	clear(b.values)
	b.ofLocals = nil
	b.trail = b.trail[:0]
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		b.funcDecl(decl)
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				b.typeSpec(spec)
			case *ast.ValueSpec:
				if decl.Tok == token.VAR && len(spec.Values) > 0 {
					b.initializer(spec)
				}
			}
		}
	}
}

func (b *builder) funcDecl(decl *ast.FuncDecl) {
	fn, ok := b.info.Defs[decl.Name].(*types.Func)
	if !ok || decl.Body == nil {
		return
	}
	sig := fn.Signature()
	f := Func{Name: b.name(b.names.FuncName(fn)), Role: roleOf(sig), Exported: fn.Exported(), At: b.place(decl.Name)}
	if sig.Recv() == nil && (fn.Name() == "init" || fn.Name() == "main" && b.IsMain) {
		f.Role = Start
	}
	b.function(f, sig, func() {
		if recv := sig.Recv(); recv != nil && b.keepsSelf(recv.Type()) {
			b.set(recv, b.load(Self(lower.TypeName(recv.Type())), b.class(recv.Type())))
		}
		if recv := sig.Recv(); recv != nil && b.class(recv.Type()) == Policy {
			b.set(recv, b.add(Value{Op: Receiver, Class: Policy}))
		}
		b.block(decl.Body.List)
	})
}

// Self names the place that stands for the receiver of a type's methods, if that is a function, a collection or a number.
func Self(typeName string) string { return typeName + ".(self)" }

func (b *builder) keepsSelf(t types.Type) bool {
	class := b.class(t)
	return (class == Function || class == Interface) && !types.IsInterface(t)
}

func (b *builder) initializer(spec *ast.ValueSpec) {
	v, ok := b.info.Defs[spec.Names[0]].(*types.Var)
	// "var _ I = T{}" wires nothing in, and mocks have it too.
	if isAssertion := spec.Names[0].Name == "_" && spec.Type != nil; !ok || isAssertion {
		return
	}
	f := Func{Name: b.name(b.names.GlobalName(v)), Role: Start, At: b.place(spec.Names[0])}
	before := len(b.Values)
	b.function(f, types.NewSignatureType(nil, nil, nil, nil, nil, false), func() { b.valueSpec(spec) })
	if last := len(b.Funcs) - 1; len(b.Values) == before {
		b.Funcs = b.Funcs[:last]
	}
}

// function adds a function, whose body is walked by body, and returns its index.
func (b *builder) function(f Func, sig *types.Signature, body func()) int32 {
	outer, index := b.frame, int32(len(b.Funcs))
	f.Outer, f.Generated, f.Fails = outer.fn, b.generated, b.fails(sig)
	f.IsVoid = sig.Results().Len() == 0
	f.TakesTest = b.Funcs[f.Outer].TakesTest || b.keepers.AreTakenBy(sig)
	for param := range sig.Params().Variables() {
		f.Intercepts = f.Intercepts || b.class(param.Type()) == Function && lower.TypeName(param.Type()) == models.Invoker
	}
	b.Funcs = append(b.Funcs, f)
	b.frame = frame{fn: index, sig: sig, returned: make([][]Ref, sig.Results().Len())}
	params := make([]Ref, sig.Params().Len())
	for i := range params {
		params[i] = b.parameter(sig.Params().At(i), i)
	}
	for result := range sig.Results().Variables() {
		b.declare(result)
	}
	body()
	results := make([]Ref, len(b.returned))
	for i, returned := range b.returned {
		results[i] = b.either(b.class(sig.Results().At(i).Type()), returned...)
	}
	b.Funcs[index].Params, b.Funcs[index].Results = trimmed(params), trimmed(results)
	b.frame = outer
	return index
}

func (b *builder) parameter(param *types.Var, i int) Ref {
	class := b.class(param.Type())
	if class == Untracked && (!isString(param.Type()) || !b.takesNames(b.sig)) {
		return 0
	}
	v := Value{Op: Param, Class: class, Name: b.name(param.Name()), Int: int64(i)}
	if class == Context {
		v.At = b.placeAt(param.Pos(), param.Pos()+token.Pos(len(param.Name())))
	}
	carrier := models.CarriesContext(lower.TypeName(param.Type()))
	if carrier {
		v.Flags = Carrier
	}
	if lower.TypeName(param.Type()) == "time.Duration" {
		v.Flags = HasUnit
	}
	if class == Context && models.IsGin(lower.TypeName(param.Type())) {
		v.Flags |= OfGin
	}
	ref := b.add(v)
	b.set(param, ref)
	// A function that is handed a request may only be reading it.
	if b.isContext(param.Type()) && !carrier || carrier && b.given == 0 && b.Funcs[b.fn].Role != Plain {
		b.given, b.held = ref, ref
	}
	return ref
}

func (b *builder) typeSpec(spec *ast.TypeSpec) {
	obj := b.info.Defs[spec.Name]
	if obj == nil {
		return
	}
	fields, ok := obj.Type().Underlying().(*types.Struct)
	if !ok {
		return
	}
	for i := range fields.NumFields() {
		field := fields.Field(i)
		name := fieldName(obj.Type(), field)
		if field.Embedded() {
			owner, inner := lower.TypeName(obj.Type()), lower.TypeName(field.Type())
			b.Embeds = append(b.Embeds, Embed{b.name(owner), b.name(name), b.name(inner), types.IsInterface(field.Type())})
		}
		if fields.Tag(i) != "" && b.class(field.Type()) == Amount {
			b.store(name, 0, b.taggedSetting(field, fields.Tag(i)), nil) // a decoder fills it in
		}
	}
}

func (b *builder) add(v Value) Ref {
	v.Func, v.Region = b.fn, b.region
	b.Values = append(b.Values, v)
	return Ref(len(b.Values) - 1)
}

// A shareKey identifies a value that is the same wherever it is mentioned.
type shareKey struct {
	op    Op
	class Class
	name  string
	n     int64
}

func (b *builder) share(key shareKey) Ref {
	ref, ok := b.shared[key]
	if !ok {
		ref = b.add(Value{Op: key.op, Class: key.class, Name: b.name(key.name), Int: key.n})
		b.shared[key] = ref
	}
	return ref
}

func (b *builder) name(text string) Name {
	name, ok := b.index[text]
	if !ok {
		name = Name(len(b.Names))
		b.index[text], b.Names = name, append(b.Names, text)
	}
	return name
}

func (b *builder) place(n ast.Node) Place {
	if call, ok := n.(*ast.CallExpr); ok && b.fset.Position(call.Pos()).Line != b.fset.Position(call.End()).Line {
		n = call.Fun
		if method, ok := n.(*ast.SelectorExpr); ok && b.fset.Position(n.Pos()).Line != b.fset.Position(n.End()).Line {
			n = method.Sel
		}
	}
	return b.placeAt(n.Pos(), n.End())
}

func (b *builder) placeAt(pos, end token.Pos) Place {
	from, to := b.fset.Position(pos), b.fset.Position(end)
	if to.Line != from.Line {
		to.Column = from.Column + 1
	}
	name := strings.TrimPrefix(from.Filename, b.dir+string(filepath.Separator))
	return Place{b.name(name), int32(from.Line), int32(from.Column), int32(to.Column), pos}
}

func (b *builder) keyword(pos token.Pos, word token.Token) Place {
	return b.placeAt(pos, pos+token.Pos(len(word.String())))
}

// trimmed drops the unknown values at the end of a list.
func trimmed(refs []Ref) []Ref {
	for len(refs) > 0 && refs[len(refs)-1] == 0 {
		refs = refs[:len(refs)-1]
	}
	if len(refs) == 0 {
		return nil
	}
	return refs
}
