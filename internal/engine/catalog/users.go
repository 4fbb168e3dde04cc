package catalog

import (
	"go/ast"
	"go/types"
	"slices"
)

// Users returns the functions that mention a field or package variable, and
// whether those are all that can: a file under other build tags may too.
// Tests do not count, so that a package is judged the same with and without them.
func (c *Catalog) Users(name string) (users []*Func, all bool) {
	if obj := c.Object(name); obj != nil && obj.Pkg() == c.pkg {
		users = c.index()[obj]
		private := !obj.Exported() || c.pkg.Name() == "main"
		return users, len(users) > 0 && private && !c.usedElsewhere(obj)
	}
	for _, summary := range c.imports {
		if names, ok := summary.UsersOf(name); ok {
			for _, name := range names {
				users = append(users, c.Lookup(name))
			}
			return users, true
		}
	}
	return nil, false
}

// index maps each field, variable and function of the package to its users.
func (c *Catalog) index() map[types.Object][]*Func {
	if c.users != nil {
		return c.users
	}
	c.users = map[types.Object][]*Func{}
	for _, f := range c.funcs {
		if f.InTest {
			continue
		}
		note := func(obj types.Object) {
			if users := c.users[obj]; obj.Pkg() == c.pkg && (len(users) == 0 || users[len(users)-1] != f) {
				c.users[obj] = append(users, f)
			}
		}
		if f.init != nil {
			for _, v := range f.init.Lhs {
				note(v)
			}
		}
		ast.Inspect(f.node, func(n ast.Node) bool {
			c.mentions(n, note)
			return true
		})
	}
	return c.users
}

func (c *Catalog) mentions(n ast.Node, note func(types.Object)) {
	switch n := n.(type) {
	case *ast.Ident:
		switch obj := c.info.Uses[n].(type) {
		case *types.Var:
			if obj.IsField() || obj.Kind() == types.PackageVar {
				note(obj.Origin())
			}
		case *types.Func:
			note(obj.Origin())
		}
	case *ast.SelectorExpr:
		// A promoted method mentions the embedded fields on the way to it.
		if selection := c.info.Selections[n]; selection != nil {
			owner, path := selection.Recv(), selection.Index()
			for _, i := range path[:len(path)-1] {
				if fields := structOf(owner); fields != nil {
					note(fields.Field(i).Origin())
					owner = fields.Field(i).Type()
				}
			}
		}
	case *ast.CompositeLit:
		if len(n.Elts) == 0 {
			return
		}
		_, keyed := n.Elts[0].(*ast.KeyValueExpr)
		if fields := structOf(c.info.TypeOf(n)); fields != nil && !keyed {
			for field := range fields.Fields() {
				note(field.Origin())
			}
		}
	}
}

func structOf(t types.Type) *types.Struct {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}

// Reaches reports whether one function is another, or calls it by way of named functions.
func (c *Catalog) Reaches(caller, callee string) bool {
	start := c.Lookup(caller)
	if start == nil {
		return false
	}
	seen := map[*Func]bool{start: true}
	for work := []*Func{start}; len(work) > 0; work = work[1:] {
		if work[0].Name == callee {
			return true
		}
		for _, next := range work[0].callees {
			if !seen[next] {
				seen[next], work = true, append(work, next)
			}
		}
	}
	return false
}

// IsOnlyCalled reports whether a part is mentioned by its host alone, apart from tests.
func (c *Catalog) IsOnlyCalled(part *Func) bool {
	users, _ := c.Users(part.Name)
	return !slices.ContainsFunc(users, func(user *Func) bool { return user != part.host }) && !c.usedElsewhere(c.Object(part.Name))
}

// Signallers returns those users of a channel in a field or package variable that send on it, or pass it by itself to a call such as close.
func (c *Catalog) Signallers(name string) []*Func {
	obj := c.Object(name)
	isChannel := func(e ast.Expr) bool { return c.variableOf(e) == obj }
	return slices.DeleteFunc(slices.Clone(c.index()[obj]), func(user *Func) bool {
		for n := range ast.Preorder(user.node) {
			switch n := n.(type) {
			case *ast.SendStmt:
				if isChannel(n.Chan) {
					return false
				}
			case *ast.CallExpr:
				if len(n.Args) == 1 && isChannel(n.Args[0]) {
					return false
				}
			}
		}
		return true
	})
}

// Setters returns those users of a field or package variable that may give it, or a field of it, a value.
func (c *Catalog) Setters(name string) []*Func {
	obj := c.Object(name)
	leadsTo := func(e ast.Expr) bool {
		for n := range ast.Preorder(e) {
			if id, ok := n.(*ast.Ident); ok && c.variableOf(id) == obj {
				return true
			}
		}
		return false
	}
	return slices.DeleteFunc(slices.Clone(c.index()[obj]), func(user *Func) bool {
		for n := range ast.Preorder(user.node) {
			switch n := n.(type) {
			case *ast.AssignStmt:
				if slices.ContainsFunc(n.Lhs, leadsTo) {
					return false
				}
			case *ast.CompositeLit:
				if v, ok := obj.(*types.Var); ok && hasField(structOf(c.info.TypeOf(n)), v) {
					return false
				}
			}
		}
		return user.init == nil
	})
}

func hasField(fields *types.Struct, field *types.Var) bool {
	return fields != nil && slices.ContainsFunc(slices.Collect(fields.Fields()), func(v *types.Var) bool { return v.Origin() == field })
}
