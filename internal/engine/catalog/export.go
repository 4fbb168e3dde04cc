package catalog

import (
	"go/ast"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// An export is a summary in the making.
type export struct {
	*Catalog
	guard   func(*Func, func())
	entries map[string]sketch.Entry
	depths  map[*Func]int
	users   map[string][]string
	size    int // of the sketches so far, in instructions
}

// Summary returns what importers may know, or nil if that is nothing.
// Each function is lowered under guard.
func (c *Catalog) Summary(guard func(*Func, func())) *sketch.Summary {
	e := export{Catalog: c, guard: guard, entries: map[string]sketch.Entry{}, depths: map[*Func]int{}, users: map[string][]string{}}
	for _, f := range c.funcs {
		if decl, ok := f.node.(*ast.FuncDecl); ok && decl.Name.IsExported() && !f.InTest {
			e.add(f, 0)
		}
	}
	e.relay()
	if len(e.entries) == 0 {
		return nil
	}
	return sketch.Summarise(e.entries, e.users)
}

// add exports f and what it calls. It reports whether f got a sketch.
func (e *export) add(f *Func, depth int) bool {
	if known, ok := e.depths[f]; ok && known <= depth {
		return e.entries[f.Name].Func != nil
	}
	e.depths[f] = depth
	entry := sketch.Entry{Traits: f.Traits | f.forwardedTraits()}
	if f.isWorthExporting(depth) {
		e.guard(f, func() { entry.Func = e.Sketch(f) })
	}
	if entry != (sketch.Entry{}) {
		e.entries[f.Name] = entry
	}
	if entry.Func != nil {
		e.size += entry.Func.Size()
		if f.forwardsTo != nil && depth > 0 {
			depth--
		}
		e.references(entry.Func, depth)
	}
	return entry.Func != nil
}

func (e *export) references(fn *sketch.Func, depth int) {
	for _, in := range slices.Concat(fn.Operands, fn.Instrs) {
		switch in.Op {
		case sketch.Call, sketch.Go, sketch.Defer, sketch.Bound, sketch.FuncRef:
			if callee := e.Lookup(in.Name); callee != nil && models.Of(in.Name) == (models.Model{}) {
				e.add(callee, depth+1)
			}
		case sketch.FieldAddr:
			e.queue(in.Name)
		}
	}
	for _, lit := range fn.Lits {
		e.references(lit, depth)
	}
}

// queue exports the users of a private channel, such as the worker behind a queue.
func (e *export) queue(name string) {
	if _, seen := e.users[name]; seen {
		return
	}
	// The users of another package's field are known only if it is such a channel.
	if field := e.Object(name); field != nil && field.Pkg() == e.pkg && e.lower.ClassOf(field.Type()) != sketch.Chan {
		return
	}
	users, all := e.Users(name)
	if !all || len(users) > maxUsers || slices.ContainsFunc(users, func(f *Func) bool { return f.size > maxExported }) {
		return
	}
	e.users[name] = nil
	for _, user := range users {
		if !e.add(user, 1) {
			delete(e.users, name)
			return
		}
		e.users[name] = append(e.users[name], user.Name)
	}
}
