package link

import (
	"go/token"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// A Place is a stretch of one line of a file. The zero Place is none.
type Place struct {
	File                    string
	Line, Column, EndColumn int
	Pos                     token.Pos // only in the process that outlined the file
}

func (pkg *Package) place(at outline.Place) Place {
	if at.Line == 0 {
		return Place{}
	}
	file := pkg.Names[at.File]
	if !filepath.IsAbs(file) {
		file = filepath.Join(pkg.Dir, file)
	}
	return Place{file, int(at.Line), int(at.Column), int(at.EndColumn), at.Pos()}
}

// Place returns where the function's name, or the keyword of a literal, stands.
func (f *Func) Place() Place { return f.Package.place(f.At) }

// Place returns where a node stands, if it has a place.
func (n *Node) Place() Place {
	if n == nil {
		return Place{}
	}
	return n.Func.Package.place(n.At)
}

// Has reports whether the node has any of the flags.
func (n *Node) Has(flags outline.Flags) bool { return n.Flags&flags != 0 }

// Arg returns the ith argument, or nil.
func (n *Node) Arg(i int) *Node { return at(n.Args, i) }

func at(nodes []*Node, i int) *Node {
	if i < len(nodes) {
		return nodes[i]
	}
	return nil
}

func (n *Node) is(class outline.Class) bool { return n != nil && n.Class == class }

// First returns a call's first argument of a class, or else its receiver if that has the class, or nil.
func (n *Node) First(class outline.Class) *Node {
	for _, arg := range append(slices.Clip(n.Args), n.Base) {
		if arg.is(class) {
			return arg
		}
	}
	return nil
}

// IsCall reports whether n is a call with one of the effects.
func (n *Node) IsCall(effects ...models.Effect) bool {
	return n != nil && n.Op == outline.Call && slices.Contains(effects, n.Model.Effect)
}

// IsForeign reports whether a call goes to code outside the program, and nowhere else.
func (n *Node) IsForeign() bool { return n.Op == outline.Call && len(n.Targets) == 0 }

func (n *Node) interfaceName() string { return n.Func.Package.Names[n.Int] }

// Regions yields the regions of its function that n is in, innermost first.
func (n *Node) Regions() iter.Seq[*outline.Region] {
	return func(yield func(*outline.Region) bool) {
		regions := n.Func.Package.Regions
		for i := n.Region; i != 0 && yield(&regions[i]); i = regions[i].Parent {
		}
	}
}

// arm returns the innermost branch that n is in, or nil.
func (n *Node) arm() *outline.Region {
	for region := range n.Regions() {
		if region.Kind == outline.Arm {
			return region
		}
	}
	return nil
}

// Loop returns the innermost loop of one of the kinds that can run n again, or nil.
func (n *Node) Loop(kinds ...outline.RegionKind) *outline.Region {
	broken := false
	for region := range n.Regions() {
		switch {
		case region.Leaves:
			return nil
		case region.Kind < outline.Counted:
			broken = broken || region.Breaks
		case broken:
			broken = false
		case slices.Contains(kinds, region.Kind):
			return region
		}
	}
	return nil
}

// AnyLoop is Loop for loops of every kind.
func (n *Node) AnyLoop() *outline.Region { return n.Loop(outline.Counted, outline.Endless) }

// LoopPlace returns where a loop round n stands.
func (n *Node) LoopPlace(loop *outline.Region) Place { return n.Func.Package.place(loop.At) }

// Later returns the calls and waits of its function that come after n, which is one of them.
func (n *Node) Later() []*Node { return n.Func.Steps[n.step+1:] }

// Callee returns what a call calls, as a user would write it.
func (n *Node) Callee() string {
	switch {
	case n.Op == outline.Wait:
		return "this wait"
	case n.Name == "":
		return "the call"
	}
	return ShortName(n.Name)
}

// ShortName returns a name with only its type, or else the last element of its package's path.
func ShortName(name string) string {
	if owner := models.Owner(name); owner != "" {
		return strings.TrimPrefix(models.Member(owner)+"."+models.Member(name), ".")
	}
	return path.Base(models.PackageOf(name)) + "." + models.Member(name)
}
