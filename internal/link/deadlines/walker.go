package deadlines

import (
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// A walker reduces a program to steps. What it has worked out for one entry point serves the others.
type walker struct {
	*link.Program
	index

	values map[valueKey]*value
	things map[thingKey]*thing
	frames map[frameKey]*frame
	limits map[limitKey]*Limit
	fields map[storesKey]*value
	linked map[*link.Node][]*link.Func // the callees that the link has found
	bodies map[bodyKey]*step

	budget int                // of new frames for one function
	spent  map[*link.Func]int // since the walk began at its entry point
	active map[*link.Func]int // calls that are being walked
	walked map[*link.Func]bool

	serving
	clock *clock
}

// An index holds what one pass over the program tells.
type index struct {
	actions   map[*link.Func][]*link.Node // calls, waits and sends, in order
	inLiteral map[*link.Node]bool         // stores
	slow      map[*link.Func]bool         // it waits for a slow call, at some depth
	heldLong  map[string]bool             // locks that are held across such a call
	notable   []*link.Node                // what names an entry point, or wraps one
	binds     map[string]bool             // the types of which some handle is bound to a context
	mayBlock  map[string]bool             // by the name of a library's function
	limitsIO  bool                        // the program sets a deadline on some connection
}

func newWalker(program *link.Program) *walker {
	w := &walker{
		Program: program,
		values:  map[valueKey]*value{}, things: map[thingKey]*thing{}, frames: map[frameKey]*frame{},
		limits: map[limitKey]*Limit{}, fields: map[storesKey]*value{}, bodies: map[bodyKey]*step{},
		linked: map[*link.Node][]*link.Func{}, spent: map[*link.Func]int{}, active: map[*link.Func]int{}, walked: map[*link.Func]bool{},
		index: index{
			actions: map[*link.Func][]*link.Node{}, inLiteral: map[*link.Node]bool{}, slow: map[*link.Func]bool{}, heldLong: map[string]bool{}, binds: map[string]bool{}, mayBlock: map[string]bool{},
		},
	}
	for _, pkg := range program.Units {
		for _, n := range pkg.All() {
			w.note(n)
		}
	}
	w.findSlow()
	for _, fn := range program.Funcs {
		w.findLongLocks(fn)
	}
	return w
}

// The frames that one function may have, in the walk from one entry point and in the search for routes.
const (
	entryBudget  = 32
	routesBudget = 2000
)

func (w *walker) begin(budget int) {
	w.budget = budget
	clear(w.spent)
}

func (x *index) note(n *link.Node) {
	switch n.Op {
	case outline.Call, outline.Wait, outline.Send:
		x.actions[n.Func] = append(x.actions[n.Func], n)
		x.limitsIO = x.limitsIO || n.Model.Has(models.Limits)
		if models.BindsContext(n.Name) && models.Owner(n.Name) != "" {
			x.binds[models.Owner(n.Name)] = true
		}
		if models.BeginsUnderContext(n.Name) {
			x.binds["database/sql.Tx"], x.binds["database/sql.Stmt"] = true, true
		}
		if n.Name == models.NewRemoteServer || models.Intercepts(n.Name, false) || models.Intercepts(n.Name, true) {
			x.notable = append(x.notable, n)
		}
	case outline.Literal:
		for _, store := range n.Args {
			x.inLiteral[store] = true
		}
	case outline.Named, outline.Register:
		x.notable = append(x.notable, n)
	}
}

func isSlow(n *link.Node) bool {
	return n.IsSlow() || n.Op == outline.Call && n.Unresolved && (models.AlsoWaits(n.Name) || models.SendsQuery(n.Name))
}

func (w *walker) findSlow() {
	var work []*link.Func
	mark := func(fn *link.Func) {
		if !w.slow[fn] {
			w.slow[fn], work = true, append(work, fn)
		}
	}
	for _, fn := range w.Funcs {
		for _, n := range fn.Steps {
			if w.isLong(n) {
				mark(fn)
			}
		}
	}
	for ; len(work) > 0; work = work[1:] {
		for _, e := range work[0].In {
			if e.Mode <= link.Shared {
				mark(e.Site.Func)
			}
		}
	}
}

// isLong reports whether a call is known to wait for a peer or a timer, in itself or further down.
func (w *walker) isLong(n *link.Node) bool {
	if n.Op != outline.Call || n.Has(outline.Go) {
		return false
	}
	for _, target := range n.Targets {
		if w.slow[target] {
			return true
		}
	}
	return isSlow(n) || n.IsCall(models.Sleep)
}

func (w *walker) findLongLocks(fn *link.Func) {
	var held map[string]bool
	for _, n := range fn.Steps {
		switch {
		case n.IsCall(models.Lock):
			if held == nil {
				held = map[string]bool{}
			}
			held[lockName(n)] = true
		case n.IsCall(models.Unlock) && !isOnWayOut(n):
			delete(held, lockName(n))
		case len(held) > 0 && w.isLong(n):
			for name := range held {
				w.heldLong[name] = true
			}
		}
	}
}

func isOnWayOut(n *link.Node) bool {
	for region := range n.Regions() {
		if region.Leaves {
			return true
		}
	}
	return false
}

// lockName returns the field or variable that a call locks or unlocks.
func lockName(call *link.Node) string {
	name := "lock"
	if call.Arg(0) != nil {
		name = call.Arg(0).Name
	}
	if !strings.Contains(name, ".") {
		return call.Func.Name + "." + name
	}
	return name
}
