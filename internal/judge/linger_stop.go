package judge

import (
	"go/types"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// isForgottenByStop reports whether an owner runs work under a context that it keeps, and has a method
// such as Close, yet nothing but its maker mentions the cancel function.
func isForgottenByStop(derive *flow.Node) bool {
	if len(derive.Results) != 2 || len(derive.Results[1].Homes()) != 1 {
		return false
	}
	pkg, home := derive.Graph().Package, derive.Results[1].Homes()[0]
	users, all := pkg.Users(home)
	return all && len(users) == 1 && ownerCanStop(pkg.Object(home), home) && isUsedFromField(derive.Obj)
}

// ownerCanStop reports whether the type that has the field at home has a method such as Close.
func ownerCanStop(field types.Object, home string) bool {
	if field == nil {
		return false
	}
	owner := field.Pkg().Scope().Lookup(models.Member(models.Owner(home)))
	if owner == nil {
		return false
	}
	named, ok := owner.Type().(*types.Named)
	return ok && slices.ContainsFunc(slices.Collect(named.Methods()), func(method *types.Func) bool { return models.TidiesUp(method.Name()) })
}

// isUsedFromField reports whether a function reads a context from where it is kept, and waits for it or gives it to a call.
func isUsedFromField(ctx *flow.Value) bool {
	return anyReader(ctx, func(n *flow.Node, isKept func(*flow.Value) bool) bool {
		return slices.ContainsFunc(lifetime.Uses(n), func(used *flow.Value) bool { return slices.ContainsFunc(lifetime.Lineage(used), isKept) })
	})
}
