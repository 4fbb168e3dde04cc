package lifetime

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// EndsAtBirth reports whether n cancels a context that was made from nothing for the purpose of being done.
func EndsAtBirth(n *flow.Node) bool {
	if n.Op != flow.Cancel || n.Obj.Kind != flow.CancelFunc || n.Deferred != nil {
		return false
	}
	ctx := n.Obj.Args[0]
	return ctx.Args[0].Kind == flow.Background && !ctx.Node.Model.Has(models.Timed) && FollowsAtOnce(n, ctx.Node)
}

// FollowsAtOnce reports whether nothing but assignments lies between an earlier event and n.
func FollowsAtOnce(n, earlier *flow.Node) bool {
	return Above(n, func(d *flow.Node) bool { return d.Op != flow.Store }) == earlier
}
