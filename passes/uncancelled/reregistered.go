package uncancelled

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// reregistered is running work that is put in a registry under a name of the caller's choice, with no look at what is there.
var reregistered = judge.Form{
	Name: "reregistered",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, k := range unsettled(f) {
			put := k.blindRegistration()
			if put == nil {
				continue
			}
			k.suspect(put.Pos(), nil, "an entry of %s is replaced without its cancel function being called, so the earlier context %s", models.Member(registryOf(put)), k.lingers()).
				StepAt(put.Args[0].Pos, "a caller can give the same key again").
				Step(put, "the earlier cancel function is lost here").
				Step(k.work().Origin, "and nothing can stop its goroutine").
				Advise("cancel the old entry, or refuse a key that is in use")
		}
	},
}

func (k *keeping) blindRegistration() *flow.Node {
	put := k.registration()
	switch {
	case put == nil, !k.isOwn(), !put.Frame.Own, k.work() == nil:
		return nil
	case len(put.Args) == 0, put.Wait != nil:
		return nil // it is a list, or refuses a key that is taken
	}
	key := put.Args[0]
	if !k.f.IsExported() || key.Kind != flow.Param || key.Class != sketch.String {
		return nil // it may be new each time
	}
	looksUp := func(n *flow.Node) bool {
		switch n.Op {
		case flow.Call:
			return n.ID < put.ID && slices.Contains(n.Args, key)
		case flow.Assume:
			return n.Obj.DependsOn(key.MayBe)
		}
		return n.Op == flow.Delete
	}
	if lifetime.Any(k.f.Nodes, looksUp) {
		return nil
	}
	return put
}
