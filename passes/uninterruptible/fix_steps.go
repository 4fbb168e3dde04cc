package uninterruptible

import (
	"regexp"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/syntax"
)

// mayLeaveHalfDone reports whether cutting a call short could part two steps that no context can part as things are,
// such as a debit and its credit. A change that is cut short may have been made all the same.
func mayLeaveHalfDone(source syntax.Package, blocking *flow.Node, ctx *flow.Value) bool {
	type question struct {
		task *flow.Task
		ctx  *flow.Value
	}
	changes := flow.Remember(blocking.Graph(), question{blocking.Task, ctx}, func() []*flow.Node {
		return lifetime.Filter(blocking.Task.Nodes, func(n *flow.Node) bool { return mayChange(source, n) && !obeys(n, ctx) })
	})
	isChange := slices.Contains(changes, blocking)
	return lifetime.Any(changes, func(other *flow.Node) bool {
		sharesLoop := blocking.Loop != nil && blocking.Loop.Contains(other)
		return sharesLoop || other != blocking && (other.Precedes(blocking) || isChange && blocking.Precedes(other))
	})
}

// obeys reports whether the end of ctx can already cut a call short.
func obeys(call *flow.Node, ctx *flow.Value) bool {
	takesContext := slices.ContainsFunc(call.Args, func(arg *flow.Value) bool { return arg.Class == sketch.Context })
	return (takesContext || call.Model.Has(models.Remote)) && lifetime.MayWatch(call, ctx)
}

// mayChange reports whether n may change something outside the process.
func mayChange(source syntax.Package, n *flow.Node) bool {
	pkg := models.PackageOf(n.Name)
	switch {
	case n.Op != flow.Call || !lifetime.Works(n) || lifetime.Closes(n) || answersClient(n):
		return false
	case n.Model.Has(models.Remote):
		return !onlyFetches(source, n)
	case models.InStandardLibrary(pkg):
		return models.ChangesOutside(n.Name)
	}
	return lifetime.Failure(n) != nil || n.CalleeHas(sketch.Active)
}

var (
	readingQuery = regexp.MustCompile(`(?i)^\s*(select|show)\b`)
	readingVerb  = regexp.MustCompile(`^(GET|HEAD)$`)
)

// onlyFetches reports whether a call to another process is shown to leave that as it was.
func onlyFetches(source syntax.Package, call *flow.Node) bool {
	says := func(n *flow.Node, pattern *regexp.Regexp) bool {
		return n.Local() && pattern.MatchString(source.FirstText(n.Pos()))
	}
	switch {
	case call.Model.Has(models.Opens), models.OnlyFetches(call.Name):
		return true
	case models.IsQuery(call.Name):
		return says(call, readingQuery)
	case models.PackageOf(call.Name) == "net/http":
		request := call.Args[len(call.Args)-1].Solid()
		return request.Kind == flow.Result && request.Node.Model.Has(models.Carries) && says(request.Node, readingVerb)
	}
	return false
}
