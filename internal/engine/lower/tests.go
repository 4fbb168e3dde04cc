package lower

import (
	"go/types"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
)

// TestKeepers remembers which types are a running test, or keep one.
type TestKeepers map[types.Type]bool

// AreTakenBy reports whether a function takes a test, or something that keeps one.
func (k TestKeepers) AreTakenBy(sig *types.Signature) bool {
	inputs := slices.Collect(sig.Params().Variables())
	if sig.Recv() != nil {
		inputs = append(inputs, sig.Recv())
	}
	return slices.ContainsFunc(inputs, func(v *types.Var) bool { return k.has(v.Type()) })
}

// has reports whether t is a test, or has one in a field of its own or of a struct that it embeds.
func (k TestKeepers) has(t types.Type) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	keeps, known := k[t]
	if known {
		return keeps
	}
	k[t] = false // a struct can embed itself
	keeps = IsTest(t)
	if fields, ok := t.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			keeps = keeps || IsTest(field.Type()) || field.Embedded() && k.has(field.Type())
		}
	}
	k[t] = keeps
	return keeps
}

// IsTest reports whether t is testing.TB or the like.
func IsTest(t types.Type) bool {
	has := func(method string) bool {
		obj, _, _ := types.LookupFieldOrMethod(t, true, nil, method)
		_, isMethod := obj.(*types.Func)
		return isMethod
	}
	if has("FailNow") || models.IsTest(TypeName(t)) {
		return true
	}
	// Some loggers have these methods too, so only an interface that asks for them counts.
	return types.IsInterface(t) && has("Helper") && (has("Fatalf") || has("Errorf"))
}
