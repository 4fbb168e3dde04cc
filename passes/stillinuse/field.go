package stillinuse

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// field is an object that the waiter passes to a function which mentions a field that the work can still write.
var field = judge.Form{
	Name: "field",
	Harm: judge.Race,
	Find: func(f *judge.Function) {
		for _, c := range conflicts(f, fieldsMentionedAt, writesField) {
			c.suspect(f, "a field is used while the work can still write it")
		}
	},
}

// fieldsMentionedAt returns the fields, of the objects that a call is given, that its callee mentions.
func fieldsMentionedAt(call *flow.Path) (fields []*flow.Value) {
	if call.Op != flow.Call || call.Name == "" || call.Deferred != nil {
		return nil
	}
	isCallee := func(g *flow.Graph) bool { return g.Func != nil && g.Func.Name == call.Name }
	for _, object := range operands(call, func(v *flow.Value) bool { return v.Kind == flow.Object }) {
		for _, part := range flow.Closure(object, addParts) {
			if part.Kind != flow.FieldAddr {
				continue
			}
			if users, _ := call.Graph().Package.Users(part.Name); slices.ContainsFunc(users, isCallee) {
				fields = append(fields, part)
			}
		}
	}
	return fields
}

func addParts(v *flow.Value, add func(*flow.Value)) {
	for _, part := range v.Parts() {
		add(part)
	}
}

// writesField reports whether n changes a field, or the collection in it, with no lock that the callee may take too.
func writesField(n *flow.Node, field *flow.Value) bool {
	if n.Op != flow.Store && n.Op != flow.Put {
		return false
	}
	written := n.Obj
	if n.Op == flow.Put && len(written.Keepers()) == 1 {
		written = written.Keepers()[0].Obj
	}
	return written == field && lifetime.Above(n, synchronises) == nil
}
