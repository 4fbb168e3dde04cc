package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// IsRequest reports whether v is a parameter that stands for a request: the request itself, or a router's context.
func IsRequest(v *flow.Value) bool { return v.Type() == lower.Request || IsRouter(v) }

// IsRouter reports whether v is a parameter that a framework gives a handler in place of a response and a request.
func IsRouter(v *flow.Value) bool { return v.Kind == flow.Param && models.IsRouterContext(v.Type()) }

// routerOf returns the router's context that a request was taken from, or nil.
func routerOf(request *flow.Value) *flow.Value {
	if request.Kind != flow.Content || request.Args[0].Kind != flow.FieldAddr || !models.IsRouterRequest(request.Args[0].Name) {
		return nil
	}
	return request.Args[0].Args[0]
}

// Served returns the request that a frame answers, or nil unless it has the form of a handler.
func Served(f *flow.Frame) *flow.Value {
	i := slices.IndexFunc(f.Args, func(arg *flow.Value) bool { return arg.Kind == flow.Param && IsRequest(arg) })
	if i >= 0 && slices.ContainsFunc(f.Args, IsResponse) {
		return f.Args[i]
	}
	return nil
}

// IsResponse reports whether v is what a handler answers through.
func IsResponse(v *flow.Value) bool { return v.Class == sketch.Response || IsRouter(v) }
