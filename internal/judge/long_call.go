package judge

import (
	"slices"
	"time"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
)

// callTakesLong answers for a call that waits for another process.
func (f *Function) callTakesLong(call *flow.Node) Answer {
	switch {
	case f.dialsAtOnce(call):
		return no("The dial waits for no peer: it is for datagrams, or to this machine.")
	case f.checksLocalDatabase(call):
		return no("The call only checks that a database on this machine can be opened.")
	case f.runsQuickTool(call):
		return no("The command only asks this machine a question.")
	}
	if limits := models.LimitsOf(call.Name); limits != nil {
		answer := f.clientTakesLong(call.Args[0], limits)
		if answer.why == clientUnseen.why || answer.why == clientMadeUnseen.why {
			question := f.about(report.TakesLong, call.Frame)
			question.Callee = call.Name
			return answer.asking(false, question)
		}
		return answer
	}
	return waitsForPeer
}

var (
	waitsForPeer     = yes("It waits for another process.")
	clientLimited    = no("The client has a timeout of its own.")
	clientUnlimited  = yes("It waits for another process, and its client has no timeout.")
	clientMadeUnseen = no("The client is set up by code that cannot be seen, which most often gives it a timeout.")
	clientUnseen     = unknown("Whether the client has a timeout of its own cannot be seen.")
)

// clientCallsTakeLong is TakesLong for what the link knows of the clients whose method a function calls.
func clientCallsTakeLong(p *link.Program, f *link.Func, method string) Answer {
	switch limit := clientsLimit(p, f, method); {
	case limit.Timeouts != nil && !limit.Lacking:
		return clientLimited
	case limit.Lacking && limit.None():
		return clientUnlimited
	}
	return clientUnseen
}

// clientsLimit returns what limits any of a function's calls of a client's method.
func clientsLimit(p *link.Program, f *link.Func, method string) (all link.ClientLimit) {
	for _, call := range stepsWithin(f) {
		if call.Name == method {
			limit := p.ClientLimit(call)
			all.Timeouts = append(all.Timeouts, limit.Timeouts...)
			all.Lacking, all.Unknown = all.Lacking || limit.Lacking, all.Unknown || limit.Unknown
		}
	}
	return all
}

func (f *Function) dialsAtOnce(call *flow.Node) bool {
	if !call.Model.Has(models.Opens) {
		return false
	}
	isOwnAddress := func(v *flow.Value) bool { return v.Kind == flow.Result && v.Node.Model.Has(models.OwnAddress) }
	namesListener := func(arg *flow.Value) bool { return arg.DependsOn(isOwnAddress) }
	return slices.ContainsFunc(call.Args, namesListener) || slices.ContainsFunc(f.Source.Texts(call.Pos()), models.DialsAtOnce)
}

func (f *Function) checksLocalDatabase(call *flow.Node) bool {
	opensFile := func(db *flow.Value) bool {
		return db.Kind == flow.Result && db.Node.Local() && models.OpensEmbedded(db.Node.Name, f.Source.FirstText(db.Node.Pos()))
	}
	return call.Name == models.Ping && slices.ContainsFunc(call.Args[0].Alts(), opensFile)
}

func (f *Function) runsQuickTool(run *flow.Node) bool {
	if run.Model.Fails != models.Killed || run.Args[0].Kind != flow.Result {
		return false
	}
	made := run.Args[0].Node
	return made.Local() && made.Model.Has(models.Carries) && models.IsQuickTool(f.Source.LeadingTexts(made.Pos()))
}

// clientTakesLong answers for the calls of one client or dialer, by the fields that would limit them.
func (f *Function) clientTakesLong(client *flow.Value, limits []string) Answer {
	type question struct{ *flow.Value }
	return flow.Remember(f.Graph, question{client}, func() Answer {
		selves := f.selves(client)
		isLimited := func(v *flow.Value) bool { return f.setsLimit(v, limits) }
		isKept := client.Kind != flow.Result && client.Kind != flow.Param
		isMadeHere := func(v *flow.Value) bool { return v.Kind == flow.Object }
		switch {
		case slices.ContainsFunc(selves, isLimited):
			return clientLimited
		case client.LivesAt(models.DefaultClient):
			return waitsForPeer
		case slices.ContainsFunc(selves, isCopy) || isKept && slices.ContainsFunc(selves, isMadeUnseen):
			return clientMadeUnseen
		case slices.ContainsFunc(selves, isMadeHere):
			return clientUnlimited
		}
		return clientUnseen
	})
}

// selves returns v and what it may be, through the package's fields, variables and parameters.
func (f *Function) selves(v *flow.Value) []*flow.Value {
	return flow.Closure(v, func(v *flow.Value, add func(*flow.Value)) {
		for _, source := range f.sourcesOf(v) {
			add(source)
		}
		for _, store := range f.settings(v) {
			if v.LivesAt(store.Home()) {
				add(store.Val)
			}
		}
	})
}

func (f *Function) sourcesOf(v *flow.Value) []*flow.Value {
	switch {
	case v.Kind == flow.Snapshot:
		return v.Args
	case v.Kind == flow.Param && v.Frame.Caller == nil:
		if g := f.Package.Graph(v.Frame.Func.Name); g != nil {
			return lifetime.Sources(g, v)
		}
	case isCopy(v):
		var originals []*flow.Value
		for _, store := range v.Stores() {
			originals = append(originals, store.Val)
		}
		return originals
	}
	return v.Alts()
}

// settings returns the stores that may fill v or its fields.
func (f *Function) settings(v *flow.Value) (stores []*flow.Node) {
	for _, home := range v.Homes() {
		stores = append(stores, f.Package.Settings(home)...)
	}
	for _, part := range v.Parts() {
		stores = append(stores, part.Stores()...)
	}
	return stores
}

// setsLimit reports whether the package gives a field of v a limit that is worth the name.
func (f *Function) setsLimit(v *flow.Value, fields []string) bool {
	return lifetime.Any(f.settings(v), func(store *flow.Node) bool {
		if !slices.Contains(fields, store.Home()) || !store.Obj.Args[0].Matches(v) {
			return false
		}
		length, isKnown := store.Val.Constant()
		return !isKnown || length > 0 && length < int64(time.Hour)
	})
}

func isCopy(v *flow.Value) bool { return v.Kind == flow.Object && len(v.Stores()) > 0 }

func isMadeUnseen(v *flow.Value) bool {
	return v.Kind == flow.Result && v.Node.Model == (models.Model{})
}
