package link

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// IsAlwaysRaced reports whether every call of f is made in a goroutine whose starter then waits with a time limit.
func (p *Program) IsAlwaysRaced(f *Func) bool { return p.isAlwaysRaced(f, map[*Func]bool{}) }

func (p *Program) isAlwaysRaced(f *Func, seen map[*Func]bool) bool {
	switch {
	case seen[f]:
		return true // the first visit decides
	case len(f.In) == 0, f.Entry != NoEntry, !p.whole && f.Exported && !f.Package.IsMain:
		return false
	}
	seen[f] = true
	return !slices.ContainsFunc(f.In, func(e *Edge) bool {
		if e.Mode == Apart {
			return !isRacedByTimer(e.Site)
		}
		return e.Mode == Handed || !p.isAlwaysRaced(e.Site.Func, seen)
	})
}

// isRacedByTimer reports whether the next wait after the start of a goroutine is for something, or else for a time.
func isRacedByTimer(start *Node) bool {
	later := start.Later()
	i := slices.IndexFunc(later, func(n *Node) bool { return n.Op == outline.Wait })
	return i >= 0 && slices.Contains(later[i].Args, nil) && slices.ContainsFunc(later[i].Args, isTimeLimit)
}

func isTimeLimit(arm *Node) bool {
	if arm.IsCall(models.Done) {
		return arm.Base.IsCall(models.Derive) && arm.Base.Model.Has(models.Timed)
	}
	return arm != nil && (arm.Name == "time.After" || arm.Name == "time.NewTimer")
}
