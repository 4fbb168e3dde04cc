package link

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// LimitsRequests reports whether the program has middleware that gives requests a deadline. Which routes it covers is not known.
func (p *Program) LimitsRequests() bool {
	if p.limitsRequests == nil {
		p.limitsRequests = new(slices.ContainsFunc(p.Funcs, func(f *Func) bool { return slices.ContainsFunc(f.Steps, p.limitsRequest) }))
	}
	return *p.limitsRequests
}

func (p *Program) limitsRequest(call *Node) bool {
	if call.Name == models.Serve {
		return p.MostUrgent(call.First(outline.Context)).Ending == ByDeadline
	}
	_, limits := models.TimeoutOf(call.Name)
	return limits
}
