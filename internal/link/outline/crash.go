package outline

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"runtime/debug"

	"github.com/cancellint/cancellint/internal/engine/models"
)

// A Crash is a declaration that the outline lacks, because of a panic in cancellint's own code.
type Crash struct {
	Pos   token.Pos
	Name  string
	Panic string // its value and stack
}

// Crashes returns what the outline lacks, in the process that made it.
func (p *Package) Crashes() []Crash { return p.crashes }

// guarded adds a declaration whole, or not at all.
func (b *builder) guarded(decl ast.Decl) {
	funcs, values, regions := len(b.Funcs), len(b.Values), len(b.Regions)
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		b.Funcs, b.Values, b.Regions, b.frame = b.Funcs[:funcs], b.Values[:values], b.Regions[:regions], frame{}
		maps.DeleteFunc(b.shared, func(_ shareKey, ref Ref) bool { return int(ref) >= values })
		b.crashes = append(b.crashes, Crash{decl.Pos(), b.nameOf(decl), fmt.Sprintf("%v\n%s", cause, debug.Stack())})
	}()
	b.declaration(decl)
}

func (b *builder) nameOf(decl ast.Decl) string {
	if decl, ok := decl.(*ast.FuncDecl); ok {
		if fn, ok := b.info.Defs[decl.Name].(*types.Func); ok {
			return models.Readable(b.names.FuncName(fn))
		}
	}
	return "a declaration in " + b.Path
}
