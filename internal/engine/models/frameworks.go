package models

import (
	"slices"
	"strings"
)

const controllerRuntime = "sigs.k8s.io/controller-runtime"

var frameworks = []row{
	{"github.com/oklog/run.Group", "Add", Model{Traits: Enlists}},
	{"github.com/oklog/run.Group", "Run", Model{Effect: Join, Traits: RunsActors}},

	{"go.uber.org/fx", "StartHook", Model{Traits: Carries}},

	{chi + "/v5", "RouteContext URLParamFromCtx", Model{Traits: Quiet}},
	{chi + "/v5/middleware", "GetReqID", Model{Traits: Quiet}},

	{controllerRuntime + "/pkg/log", "FromContext", Model{Traits: Quiet}},
	{controllerRuntime + "/pkg/log", "IntoContext", Model{Effect: Annotate}},
}

// MakesStartHook is the call that puts a function in the field [StartHook].
const MakesStartHook = "go.uber.org/fx.StartHook"

// Reconciles reports whether a function with parameters of these types is one that a controller calls for each change.
func Reconciles(params []string) bool {
	return slices.Equal(params, []string{"context.Context", controllerRuntime + "/pkg/reconcile.Request"})
}

// GivesReply reports whether a method is a command of go-redis, whose error is inside its one result.
func GivesReply(name string) bool {
	if !isOfRedis(name) {
		return false
	}
	owner := Owner(name)
	return strings.HasSuffix(owner, ".cmdable") || strings.HasSuffix(owner, "Cmdable") || Member(name) == "Do"
}

// OpensReply reports whether a method of such a result gives that error, as its last result.
func OpensReply(name string) bool {
	return isOfRedis(name) && (strings.HasSuffix(name, "Cmd.Err") || strings.HasSuffix(name, "Cmd.Result"))
}

func isOfRedis(name string) bool {
	return strings.HasPrefix(name, "github.com/redis/go-redis/") || strings.HasPrefix(name, "github.com/go-redis/redis/")
}
