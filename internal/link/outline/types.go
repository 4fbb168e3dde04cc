package outline

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// class reduces a type to its class.
func (b *builder) class(t types.Type) Class {
	if t == nil {
		return Untracked
	}
	class, ok := b.classes[t]
	if !ok {
		b.classes[t] = Untracked // a type may be a collection of itself
		class = b.findClass(t)
		b.classes[t] = class
	}
	return class
}

func (b *builder) findClass(t types.Type) Class {
	switch name := lower.TypeName(t); {
	case name == ".error":
		return Error
	case models.HasOwnLimits(name):
		return Client
	case models.CarriesContext(name), b.isContext(t):
		return Context
	case models.IsRouter(name) && !types.IsInterface(t):
		return Router
	case isPolicy(t):
		return Policy
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		if t.Info()&(types.IsInteger|types.IsFloat) != 0 && t.Kind() != types.Uint8 {
			return Amount
		}
	case *types.Signature:
		return Function
	case *types.Interface:
		return Interface
	case *types.Pointer:
		return b.class(t.Elem())
	case interface{ Elem() types.Type }:
		if class := b.class(t.Elem()); class != Amount {
			return class
		}
	}
	return Untracked
}

func (b *builder) classOf(e ast.Expr) Class { return b.class(b.info.TypeOf(e)) }

// isContext leaves out the structs that merely embed a context.
func (b *builder) isContext(t types.Type) bool {
	return types.IsInterface(t) && b.names.ClassOf(t) == sketch.Context
}

func roleOf(sig *types.Signature) Role {
	var params []string
	for param := range sig.Params().Variables() {
		params = append(params, lower.TypeName(param.Type()))
	}
	switch {
	case models.ServesRequest(params):
		return Handler
	case models.Reconciles(params):
		return Reconciler
	case slices.ContainsFunc(params, models.IsCommand):
		return Command
	}
	return Plain
}

func fieldName(owner types.Type, field *types.Var) string {
	if name := lower.TypeName(owner); name != "" {
		return name + "." + field.Name()
	}
	return models.Name(field.Pkg().Path(), "."+field.Name())
}

func structOf(t types.Type) *types.Struct {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}

// lastField returns the name and the type of the field at the end of a path of indices.
func lastField(owner types.Type, path []int) (name string, t types.Type) {
	for _, i := range path {
		fields := structOf(owner)
		if fields == nil {
			return "", nil
		}
		name, owner = fieldName(owner, fields.Field(i)), fields.Field(i).Type()
	}
	return name, owner
}

// elemOf returns the type of the elements of a collection or channel, or nil.
func elemOf(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	if collection, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return collection.Elem()
	}
	return nil
}

func hasMethods(t types.Type) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	if !ok {
		return false
	}
	fields := structOf(named)
	return named.NumMethods() > 0 || fields != nil && slices.ContainsFunc(slices.Collect(fields.Fields()), (*types.Var).Embedded)
}

func (b *builder) fails(sig *types.Signature) bool {
	results := sig.Results()
	return results.Len() > 0 && b.class(results.At(results.Len()-1).Type()) == Error
}

// shapeOf returns the underlying type of e, or nil if that is not known, as in a package that an editor has half checked.
func (b *builder) shapeOf(e ast.Expr) types.Type {
	if t := b.info.TypeOf(e); t != nil {
		return t.Underlying()
	}
	return nil
}
