package catalog

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// Sizes count the syntax nodes that can matter, of which a line has about six.
// Log lines and rows of constants are left out, so that adding them changes no finding.
const (
	maxSize      = 200_000
	maxEntrusted = 10 * maxInlined // for a callee that is given the caller's own channel or the like
	maxInlined   = 1200
	maxWrapper   = 120
	maxDepth     = 4
	far          = 100

	maxSyntax = 10 * maxSize // with nothing left out
)

// Other packages see less of a function than its own does, to keep facts small.
const (
	maxExported = 500
	exportDepth = 3
	maxUsers    = 8
)

// An extent is how much there is to a function.
type extent struct {
	size, syntax int

	forwardsTo *Func // if it does nothing but call that
	final      *Func // where such calls end
}

// measure counts one node.
func (r *reader) measure(n ast.Node) {
	r.syntax++
	switch n := n.(type) {
	case *ast.FuncLit:
		r.asideUntil = token.NoPos
	case *ast.ExprStmt, *ast.IfStmt:
		if r.onlyLogs(n.(ast.Stmt)) {
			r.asideUntil = max(r.asideUntil, n.End())
		}
	case *ast.CompositeLit:
		if r.asideUntil == token.NoPos && isTable(n) {
			r.size++
			r.asideUntil = n.End()
		}
	}
	if r.asideUntil == token.NoPos || n.Pos() >= r.asideUntil {
		r.size++
		r.asideUntil = token.NoPos
	}
}

// isTable reports whether an expression is made of nothing but literals and names.
func isTable(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.BasicLit, *ast.Ident, *ast.SelectorExpr:
		return true
	case *ast.KeyValueExpr:
		return isTable(e.Value)
	case *ast.CompositeLit:
		_, isList := e.Type.(*ast.ArrayType)
		_, isMap := e.Type.(*ast.MapType)
		return (isList || isMap || e.Type == nil) && !slices.ContainsFunc(e.Elts, func(elt ast.Expr) bool { return !isTable(elt) })
	}
	return false
}

var logVerbs = strings.Fields("print fprint log debug info warn error trace msg observe")

// onlyLogs reports whether a statement has the form of a log line, or of a test round some.
// Only sizes go by this: what the statement does is analysed like any other.
func (c *Catalog) onlyLogs(stmt ast.Stmt) bool {
	switch stmt := stmt.(type) {
	case *ast.IfStmt:
		return stmt.Init == nil && stmt.Else == nil && !slices.ContainsFunc(stmt.Body.List, func(inner ast.Stmt) bool { return !c.onlyLogs(inner) })
	case *ast.ExprStmt:
		call, ok := stmt.X.(*ast.CallExpr)
		return ok && (isNamedLikeLogging(call) || c.takesOnlyText(call))
	}
	return false
}

func isNamedLikeLogging(call *ast.CallExpr) bool {
	id := nameIn(call.Fun)
	return id != nil && slices.ContainsFunc(logVerbs, func(verb string) bool {
		return len(id.Name) >= len(verb) && strings.EqualFold(id.Name[:len(verb)], verb)
	})
}

// takesOnlyText reports whether a call starts with a fixed text, gives nothing, and gets nothing that the engine follows.
func (c *Catalog) takesOnlyText(call *ast.CallExpr) bool {
	if len(call.Args) == 0 {
		return false
	}
	if text, ok := call.Args[0].(*ast.BasicLit); !ok || text.Kind != token.STRING || !c.info.Types[call].IsVoid() {
		return false
	}
	return !slices.ContainsFunc(call.Args[1:], func(arg ast.Expr) bool {
		switch c.info.TypeOf(arg).Underlying().(type) {
		case *types.Chan, *types.Signature:
			return true
		}
		return false
	})
}

// countStatements returns how many statements a block has, apart from log lines.
func (c *Catalog) countStatements(block *ast.BlockStmt) (n int) {
	for _, stmt := range block.List {
		if !c.onlyLogs(stmt) {
			n++
		}
	}
	return n
}

// Inlinable reports whether it pays to look into f, so many calls deep. Below the
// first call it must be small, or exchange something that the engine follows.
// A test looks only into its own helpers, and the makers of contexts.
func (f *Func) Inlinable(depth int, exchanges, fromTest bool) bool {
	if fromTest {
		return f.distance+depth <= 1 && (f.InTest && f.size <= maxInlined || f.Traits&sketch.GivesCancel != 0)
	}
	if exchanges {
		return f.size <= maxInlined && f.distance+depth <= maxDepth
	}
	return f.size <= maxInlined>>min(depth*2, 3) && f.distance+depth <= 2
}

// IsSmall reports whether f is this package's, and no larger than a wrapper.
func (f *Func) IsSmall() bool { return f.node != nil && f.size <= maxWrapper }

// IsWorthAnyDepth reports whether it pays to look into f, however deep, if it is given the caller's own channel or the like.
func (f *Func) IsWorthAnyDepth() bool { return f.Traits&sketch.Active != 0 && f.size <= maxEntrusted }

// isWorthExporting reports whether importers get a sketch of f, which is so many calls below an exported function.
func (f *Func) isWorthExporting(depth int) bool {
	if f.from != nil {
		return f.distance+depth <= exportDepth // its own package has found that it matters
	}
	busy := (f.Traits|f.forwardedTraits())&sketch.Busy != 0
	if busy && f.takesSignal {
		return f.size <= maxInlined
	}
	actsItself := f.distance == 0 && f.forwardsTo == nil
	matters := depth > 0 || actsItself || busy || f.takesContext && f.distance <= 1
	return matters && f.size <= maxExported && f.distance+depth <= exportDepth
}

// TooLarge reports whether f is past the limit on work.
func (f *Func) TooLarge() bool { return f.size > maxSize || f.syntax > maxSyntax }
