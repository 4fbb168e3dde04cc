package promise

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// A Match is what one package shows about a model.
type Match struct {
	Function string
	Package  string // in which it was looked for
	Found    bool
	Problem  string `json:",omitempty"` // a sentence; "" if the model applies
}

// Matches looks for the models in force in a package and in those that it imports.
func Matches(pkg *types.Package) (matches []Match) {
	for _, name := range inForce.Names() {
		for _, in := range append([]*types.Package{pkg}, pkg.Imports()...) {
			member, ok := strings.CutPrefix(name, lower.PathOf(in)+".")
			switch {
			case !ok, strings.Contains(member, "/"):
			case in != pkg && !isExported(member): // an importer is not shown it
			default:
				matches = append(matches, match(name, in, member))
			}
		}
	}
	return matches
}

// Concerns reports whether a model in force may be of a function in the package with an import path.
func Concerns(path string) bool {
	return slices.ContainsFunc(inForce.Names(), func(name string) bool { return strings.HasPrefix(name, path+".") })
}

func isExported(member string) bool {
	return !slices.ContainsFunc(strings.Split(member, "."), func(part string) bool { return !token.IsExported(part) })
}

func match(name string, pkg *types.Package, member string) Match {
	m, kind := Match{Function: name, Package: pkg.Path()}, inForce[name]
	fn := lookup(pkg, member)
	switch {
	case fn == nil:
		m.Problem = name + " matches nothing: its package has no such function or method" + suggest(pkg, member)
	case nameOf(fn) != name:
		m.Problem = name + " matches nothing: name the method where it is declared, as " + nameOf(fn)
	default:
		m.Found = true
		if why := kind.misfit(shapeOf(fn.Signature())); why != "" {
			m.Problem = name + " cannot be under " + kind.Name + ": " + why
		}
	}
	return m
}

func nameOf(fn *types.Func) string { return models.Readable(lower.NewNames().FuncName(fn)) }

// lookup takes Func or Type.Method.
func lookup(pkg *types.Package, member string) *types.Func {
	first, method, isMethod := strings.Cut(member, ".")
	obj := pkg.Scope().Lookup(first)
	if isMethod {
		owner, ok := obj.(*types.TypeName)
		if !ok {
			return nil
		}
		obj, _, _ = types.LookupFieldOrMethod(owner.Type(), true, pkg, method)
	}
	fn, _ := obj.(*types.Func)
	return fn
}

func suggest(pkg *types.Package, member string) string {
	var known []string
	for _, name := range pkg.Scope().Names() {
		switch obj := pkg.Scope().Lookup(name).(type) {
		case *types.Func:
			known = append(known, name)
		case *types.TypeName:
			for _, t := range []types.Type{obj.Type(), types.NewPointer(obj.Type())} { // a pointer to an interface has no methods
				for method := range types.NewMethodSet(t).Methods() {
					known = append(known, name+"."+method.Obj().Name())
				}
			}
		}
	}
	if i := slices.IndexFunc(known, func(name string) bool { return strings.HasSuffix(name, "."+member) }); i >= 0 {
		known = known[i : i+1] // the type was left out
	}
	if known == nil {
		return ""
	}
	return " (the nearest is " + nearest(member, known) + ")"
}
