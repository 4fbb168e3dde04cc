package catalog

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// What one package passes on of others is bounded, so that facts do not grow with the depth of imports.
const (
	maxRelayedTypes   = 1000 // that are looked at
	maxRelayedMethods = 300
	maxRelayedSize    = 10_000 // instructions
)

// relay exports what is known of the methods of other packages' types that this package's API gives out.
// An importer can call those without importing their packages, and go vet gives it the facts of its own imports only.
// The types nearest to the API come first, and of those the ones with the fewest methods.
func (e *export) relay() {
	if len(e.imports) == 0 {
		return
	}
	api := exposure{seen: map[*types.Named]bool{}}
	for _, name := range e.pkg.Scope().Names() {
		obj := e.pkg.Scope().Lookup(name)
		if obj.Exported() && !e.isInTestFile(obj.Pos()) {
			api.add(obj.Type())
		}
	}
	methods, limit, foreign := 0, e.size+maxRelayedSize, 0
	for len(api.next) > 0 && foreign < maxRelayedTypes {
		level := api.next
		api.next = nil
		var offers [][]string
		for _, t := range level {
			if t.Obj().Pkg() != e.pkg {
				offers, foreign = append(offers, e.knownMethods(t)), foreign+1
			}
			api.open(t)
		}
		slices.SortStableFunc(offers, func(a, b []string) int { return cmp.Compare(len(a), len(b)) })
		for _, name := range slices.Concat(offers...) {
			if methods++; methods > maxRelayedMethods || e.size > limit {
				return
			}
			e.add(e.Lookup(name), 0)
		}
	}
}

// knownMethods returns the names of the exported methods of t that the imports' facts tell of.
func (e *export) knownMethods(t *types.Named) (names []string) {
	owner := lower.TypeName(t)
	for method := range t.Methods() {
		name := owner + "." + method.Name()
		if method.Exported() && e.Lookup(name) != nil && models.Of(name) == (models.Model{}) {
			names = append(names, name)
		}
	}
	slices.Sort(names) // source and export data list them in different orders
	return names
}

// An exposure is a breadth-first walk over the named types that an importer can get a value of.
type exposure struct {
	seen map[*types.Named]bool
	next []*types.Named
}

// open adds the types that the fields and methods of t give.
func (x *exposure) open(t *types.Named) {
	x.add(t.Underlying())
	for _, method := range slices.SortedFunc(t.Methods(), func(a, b *types.Func) int { return cmp.Compare(a.Name(), b.Name()) }) {
		if method.Exported() {
			x.add(method.Type())
		}
	}
}

func (x *exposure) add(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		for arg := range t.TypeArgs().Types() {
			x.add(arg)
		}
		if t = t.Origin(); !x.seen[t] && t.Obj().Pkg() != nil {
			x.seen[t], x.next = true, append(x.next, t)
		}
	case *types.Map:
		x.add(t.Key())
		x.add(t.Elem())
	case interface{ Elem() types.Type }:
		x.add(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() || field.Embedded() {
				x.add(field.Type())
			}
		}
	case *types.Interface:
		for method := range t.Methods() {
			if method.Exported() {
				x.add(method.Type())
			}
		}
	case *types.Signature:
		x.addSignature(t)
	}
}

// addSignature adds the results, and what is passed to a callback. For any other parameter, the caller has a value already.
func (x *exposure) addSignature(sig *types.Signature) {
	for result := range sig.Results().Variables() {
		x.add(result.Type())
	}
	for param := range sig.Params().Variables() {
		if callback, ok := param.Type().Underlying().(*types.Signature); ok {
			for given := range callback.Params().Variables() {
				x.add(given.Type())
			}
		}
	}
}
