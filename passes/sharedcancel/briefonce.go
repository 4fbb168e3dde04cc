package sharedcancel

import (
	"go/token"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// briefOnce is the same as once, for a sync.Once that seldom has later callers with other contexts:
// one in a private type, which is as often made for a single operation, or one that shuts its owner down.
var briefOnce = judge.Form{
	Name: "briefonce",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, share := range sharings(f) {
			if share.isOnce() && share.isBrief() {
				share.suspectKept(f)
			}
		}
	},
}

func (s sharing) isBrief() bool {
	first := lifetime.First(s.inside, func(n *flow.Node) bool { return n.Op == flow.Close || isUnderCaller(n) })
	shutsDown := first != nil && first.Op == flow.Close && first.Deferred == nil
	return shutsDown || !slices.ContainsFunc(s.Obj.Owners(), isLongLived)
}

// isLongLived reports whether the owner of a Once is a package variable, a closure's variable or of an exported type.
func isLongLived(owner *flow.Value) bool {
	switch owner.Kind {
	case flow.FieldAddr:
		holder := strings.TrimSuffix(owner.Name, "."+models.Member(owner.Name))
		return token.IsExported(models.Member(holder))
	case flow.Object:
		return owner.Frame.Own
	}
	return owner.Kind == flow.Global
}
