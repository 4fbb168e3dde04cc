package catalog

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"
)

// An ignoredFile is one of the package's that build tags leave out. It has no types, so a name stands for all that bear it.
type ignoredFile struct {
	text  func() ([]byte, error)
	names func() map[mention]bool
}

// A mention is a way in which a file uses a name.
type mention struct {
	name             string
	selected, writes bool
}

// SetIgnored names the files that build tags leave out. They are read only if a question needs them.
// It must come before Survey.
func (c *Catalog) SetIgnored(names []string, read func(name string) ([]byte, error)) {
	for _, name := range names {
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			file := &ignoredFile{text: sync.OnceValues(func() ([]byte, error) { return read(name) })}
			file.names = sync.OnceValue(func() map[mention]bool { return file.parse(c.pkg.Name()) })
			c.ignored = append(c.ignored, file)
		}
	}
}

// usedElsewhere reports whether a file that is left out may mention obj.
func (c *Catalog) usedElsewhere(obj types.Object) bool {
	return c.isMentioned(mention{name: obj.Name(), selected: obj.Parent() == nil})
}

// assignedElsewhere reports whether a file that is left out may assign a field or package variable.
func (c *Catalog) assignedElsewhere(v *types.Var) bool {
	return v.Kind() != types.LocalVar && c.isMentioned(mention{name: v.Name(), selected: v.IsField(), writes: true})
}

func (c *Catalog) isMentioned(m mention) bool {
	found, known := c.mentioned[m]
	if !known {
		found = slices.ContainsFunc(c.ignored, func(file *ignoredFile) bool { return file.mayHave(m) })
		c.mentioned[m] = found
	}
	return found
}

// mayHave takes a file that cannot be read or parsed to have whatever it could.
func (f *ignoredFile) mayHave(m mention) bool {
	text, err := f.text()
	if err != nil {
		return true
	}
	return bytes.Contains(text, []byte(m.name)) && (f.names() == nil || f.names()[m])
}

// parse returns the mentions in the file, or nil if it is not Go.
func (f *ignoredFile) parse(pkgName string) map[mention]bool {
	text, _ := f.text()
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	names := mentions{}
	if file.Name.Name == pkgName { // and not a generator that is kept beside the package
		for _, decl := range file.Decls {
			names.add(decl)
		}
	}
	return names
}

type mentions map[mention]bool

// add notes the uses under root. What a file declares is its own twin of a name, and no use of ours.
func (m mentions) add(root ast.Node) {
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Body != nil {
				m.add(n.Body)
			}
			return false
		case *ast.Field:
			return false
		case *ast.ValueSpec:
			for _, value := range n.Values {
				m.add(value)
			}
			return false
		case *ast.SelectorExpr:
			m[mention{name: n.Sel.Name, selected: true}] = true
			m.add(n.X)
			return false
		case *ast.Ident:
			m[mention{name: n.Name}] = true
		case *ast.KeyValueExpr:
			if key, ok := n.Key.(*ast.Ident); ok {
				m[mention{name: key.Name, selected: true}] = true
				m[mention{name: key.Name, selected: true, writes: true}] = true
			}
		case *ast.AssignStmt:
			for _, lhs := range n.Lhs {
				if n.Tok != token.DEFINE {
					m.addWrite(lhs)
				}
			}
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				m.addWrite(n.X)
			}
		}
		return true
	})
}

func (m mentions) addWrite(e ast.Expr) {
	if id := nameIn(e); id != nil {
		m[mention{name: id.Name, selected: id != ast.Unparen(e), writes: true}] = true
	}
}
