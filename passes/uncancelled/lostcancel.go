package uncancelled

import (
	"cmp"
	"go/ast"
	"go/token"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/syntax"
)

// lostcancel is whatever else go vet's check of that name reports, which users switch off in favour of this rule: where a function
// has no graph, the context has ended anyway, or the function never returns. It leaves out only what a graph shows to be wrong.
var lostcancel = judge.Form{
	Name: "lostcancel",
	Harm: judge.Waste,
	Sweep: func(s *judge.Sweep) {
		v := newVetter(s.Package, s.Source)
		for making := range makings(s.Source) {
			if loss := v.lossAt(making); loss != nil && !s.HasFound(making, making) {
				suspectAsVetDoes(s, loss)
			}
		}
	},
}

// makings yields the position of each call that go vet may report, unless the next statement defers its cancel function.
func makings(source syntax.Package) iter.Seq[token.Pos] {
	importsContext := func(spec *ast.ImportSpec) bool { return strings.Trim(spec.Path.Value, "\"`") == "context" }
	return func(yield func(token.Pos) bool) {
		for _, file := range source.Files {
			if !slices.ContainsFunc(file.Imports, importsContext) {
				continue
			}
			for n := range ast.Preorder(file) {
				call, cancel := makingIn(source.Info, n)
				if call != nil && !isDeferredNext(source, n, cancel) && !yield(call.Lparen) {
					return
				}
			}
		}
	}
}

func isDeferredNext(source syntax.Package, making ast.Node, cancel *ast.Ident) bool {
	next, ok := source.Next(making).(*ast.DeferStmt)
	if !ok {
		return false
	}
	id, ok := next.Call.Fun.(*ast.Ident)
	return ok && id.Name == cancel.Name
}

func suspectAsVetDoes(s *judge.Sweep, loss *vetLoss) {
	making, sites := loss.call.Lparen, slices.Sorted(maps.Keys(loss.returns))
	sites = slices.DeleteFunc(sites, func(ret token.Pos) bool { return s.HasFound(ret, making) })
	if loss.variable == nil {
		sites = []token.Pos{making}
	}
	if len(sites) == 0 {
		return
	}
	remedy := carefully
	s.Package.InspectAt(making, func(g *flow.Graph) {
		f := judge.NewFunction(g, s.Source)
		made := lifetime.Filter(derivesAt(g, making), func(derive *flow.Node) bool { return derive.Frame.Own })
		if len(made) > 0 {
			sites, remedy = withoutDisproved(f, made, sites), newDerivation(f, made[0]).remedy()
		}
	})
	name := cmp.Or(contextAmong(s.Source, s.Source.Targets(making)), "the context")
	for _, site := range sites {
		var c *judge.Candidate
		if site == making {
			c = s.Suspect(site, "the cancel function of %s is discarded, so nothing here can release the context", name).
				StepAt(making, "%s is made here", name)
		} else {
			c = s.Suspect(site, "%s is not cancelled on this path, so nothing here releases it", name).Concerning(loss.variable.Pos()).
				StepAt(making, "%s is made here", name).StepAt(site, "the function returns without a call of %s", loss.variable.Name())
		}
		c.CausedAt(making).Advise("%s", remedy.advice).Fix(deferFix, remedy.edits)
	}
}

// withoutDisproved leaves out the sites at which go vet is wrong: every path there that can be taken calls the
// cancel function, or that of a parent made in the same function.
func withoutDisproved(f *judge.Function, made []*flow.Node, sites []token.Pos) []token.Pos {
	live := map[token.Pos]bool{}
	for _, derive := range made {
		d, cancelled := newDerivation(f, derive), false
		cancels := func(p *flow.Path) bool {
			ends := d.defers(p) || d.isCancelledAt(p) || p.Op == flow.Join && lifetime.Cancels(p.Node, d.Obj)
			cancelled = cancelled || ends
			return ends
		}
		returns := func(p *flow.Path) bool {
			return p.Op == flow.Return && p.Frame == derive.Frame && p.Search(lifetime.IsExit, cancels) != nil
		}
		for _, ret := range lifetime.Every(flow.From(derive), returns, cancels) {
			live[ret.Pos()], live[derive.Site()] = true, true
		}
		if !cancelled {
			return sites // it is live for as long as the function runs, or the process
		}
	}
	return slices.DeleteFunc(slices.Clone(sites), func(site token.Pos) bool { return !live[site] })
}
