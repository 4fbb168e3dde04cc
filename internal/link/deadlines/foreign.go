package deadlines

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// foreign returns the step for a call that goes to code outside the program.
func (b *builder) foreign(n *link.Node, f *frame, in scope) *step {
	switch {
	case n.Name == "":
		return b.lostFunction(n, f)
	case isSlow(n):
		return b.slowCall(n, f, in)
	case models.RunsTransaction(n.Name):
		return step{}.holding(b.slowCall(n, f, in), b.callbacks(n, f, in))
	case n.Model.Has(models.Listens):
		return (&step{kind: wait, name: n.Callee() + " serves", at: n.Place(), own: forever}).done()
	case n.Model.Effect != models.None:
		return b.synchronise(n, f, in)
	case n.Model.Has(models.Reads):
		return b.read(n, f, in)
	case n.Model.Has(models.Quiet | models.Registers), models.RouteOf(n.Name).Action != models.NoRoute:
		return nil
	}
	var own *step
	if b.mayWait(n) {
		own = unresolvedCall(n, b.given(n, f).limit.chain())
	}
	if n.Has(outline.Opens) {
		return own // what it gives keeps the functions, for later
	}
	each := step{kind: loop, own: unknownTime, isCallback: true}.holding(b.callbacks(n, f, in)).placed(n)
	return step{}.holding(own, each)
}

// mayWait reports whether a call of which there is no model could wait for a peer.
// One that has no way to report a failure is taken not to.
func (b *builder) mayWait(n *link.Node) bool {
	if !n.Has(outline.Fails) {
		return false
	}
	mayBlock, known := b.mayBlock[n.Name]
	if !known {
		pkg := models.PackageOf(n.Name)
		isPure := models.OnlyComputes(pkg) || models.SoundsPure(n.Name) && n.First(outline.Context) == nil
		mayBlock = pkg != "" && !models.InStandardLibrary(pkg) && !isPure
		b.mayBlock[n.Name] = mayBlock
	}
	return mayBlock
}

func unresolvedCall(n *link.Node, limits []*Limit) *step {
	name := n.Callee()
	if n.Name == "" {
		name = "a function value"
	}
	return (&step{kind: unresolved, name: name, at: n.Place(), own: unknownTime, limits: limits}).done()
}

// lostFunction returns the step for a call of a function value that may not be the program's own.
func (b *builder) lostFunction(n *link.Node, f *frame) *step {
	things, open := b.eval(n.Base, f).all()
	for _, t := range things {
		if t.kind == aProduct {
			maker := t.node.Name
			pkg := models.PackageOf(maker)
			isQuick := models.InStandardLibrary(pkg) && !models.Of(maker).Has(models.Remote) && !models.AlsoWaits(maker)
			open = open || !isQuick && !models.OnlyComputes(pkg)
		}
	}
	if !open || !n.Has(outline.Fails) && n.First(outline.Context) == nil {
		return nil
	}
	return unresolvedCall(n, nil)
}

// given returns the context that a call outside the program is given. If there is none, the chain is cut at the call.
func (b *builder) given(n *link.Node, f *frame) context {
	for call := n; call != nil && call.Op == outline.Call; call = call.Base {
		if ctx := call.First(outline.Context); ctx != nil && (call == n || models.BindsContext(call.Name)) {
			return b.eval(ctx, f).context().asArgument()
		}
	}
	if b.binds[models.Owner(n.Name)] {
		return unseen // its handle may carry one
	}
	return context{root: n}
}

func (b *builder) slowCall(n *link.Node, f *frame, in scope) *step {
	s := b.under(b.given(n, f), n, in)
	s.kind = slow
	if n.Has(outline.Stops) {
		s.gates = slices.Clone(s.limits)
	}
	limit, own := b.clientLimit(n, f)
	if limit != nil {
		s.limits = append([]*Limit{limit}, s.limits...)
	}
	s.own = sooner(s.own, own)
	return s.done()
}

// under returns a wait that only a context ends.
func (b *builder) under(ctx context, n *link.Node, in scope) *step {
	s := &step{kind: wait, name: n.Callee(), at: n.Place(), own: forever, limits: ctx.limit.chain()}
	if ctx.doubt {
		s.own = unknownTime
	}
	switch {
	case ctx.stray || ctx.root == nil:
	case ctx.root.IsCall(models.Detach):
		s.detached = ctx.root.Place()
	case in.live && ctx.root != in.root:
		s.lost = ctx.root.Place()
	}
	return s
}

// clientLimit returns the timeout of the client that makes a call, or else whether it may have one.
func (b *builder) clientLimit(n *link.Node, f *frame) (*Limit, Time) {
	if n.Model.Has(models.Opens) && n.First(outline.Amount) != nil {
		return b.timeout(n, b.eval(n.First(outline.Amount), f))
	}
	if models.HasOptions(n.Name) {
		return nil, unknownTime
	}
	linked := b.ClientLimit(n)
	lengths, at, lacking := b.timeoutsOf(b.eval(n.Base, f))
	if at == nil && !lacking {
		if linked.Unknown {
			return nil, unknownTime
		}
		lengths, lacking = nil, linked.Lacking
		for _, store := range linked.Timeouts {
			lengths, at = append(lengths, b.eval(store.Arg(0), nil)), store
		}
	}
	switch {
	case at == nil && !linked.Unknown:
		return nil, forever
	case at == nil || lacking:
		return nil, unknownTime
	}
	return b.timeout(at, b.either(lengths...))
}

// timeoutsOf returns the timeouts of the clients that a value is, one store of them, and whether some client has none.
func (b *builder) timeoutsOf(clients *value) (lengths []*value, at *link.Node, lacking bool) {
	things, open := clients.all()
	if open || clients.has(aConcrete, aProduct, aFunction) {
		return nil, nil, false
	}
	for _, client := range things {
		stores := slices.Concat(b.Stores(client.node, models.ClientTimeout), b.Stores(client.node, models.DialerTimeout))
		for _, store := range stores {
			lengths, at = append(lengths, b.eval(store.Arg(0), client.frame)), store
		}
		lacking = lacking || stores == nil
	}
	return lengths, at, lacking
}

// timeout returns a client's limit, for which zero means none.
func (b *builder) timeout(at *link.Node, length *value) (*Limit, Time) {
	limit := limitOf(ByClient, length)
	limit.floating = true
	switch n, known := length.amount(); {
	case known && n.most <= 0:
		return nil, forever
	case known && n.least <= 0 && n.setting == "":
		limit.Length = unknownTime
	}
	return b.limit(at, limit), forever
}

// read returns the step for a call that reads, if what it reads is a connection.
func (b *builder) read(n *link.Node, f *frame, in scope) *step {
	var connection *value
	for _, v := range b.evalAll(append(slices.Clip(n.Args), n.Base), f) {
		if v.has(aProduct) && v.things[0].kind == aProduct && v.things[0].node.Model.Has(models.Remote) {
			connection = v
		}
	}
	if connection == nil && !models.IsConnection(models.Owner(n.Name)) {
		return nil
	}
	s := b.under(context{root: n}, n, in)
	s.kind = slow
	switch {
	case in.deadline != nil && (in.connection == connection || in.connection == nil):
		s.limits, s.lost = []*Limit{in.deadline}, link.Place{}
		if n.Has(outline.Stops) {
			s.gates = []*Limit{in.deadline}
		}
	case b.limitsIO:
		s.own, s.lost = unknownTime, link.Place{}
	}
	return s.done()
}
