package deadlines

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

func (w *walker) entries() []*Entry {
	w.clock = newClock(false)
	entries := w.routeEntries()
	served := maps.Clone(w.walked)
	commands := w.commandNames()
	// What a service exports and does not call is more likely dead code than a library's API.
	isService := len(entries) > 0 || slices.ContainsFunc(w.Funcs, func(fn *link.Func) bool { return fn.Entry == link.RemoteMethod })
	for _, fn := range w.Funcs {
		w.begin(entryBudget)
		switch {
		case fn.IsDispatcher:
		case fn.Entry == link.RemoteMethod:
			entries = append(entries, w.methodEntry(fn))
		case fn.RegisteredAt != nil && !served[fn]:
			entries = append(entries, w.plainEntry(fn, w.registeredName(fn), Handler, context{doubt: true}))
		case fn.Entry == link.Handler && !served[fn] && !w.isCalled(fn):
			entries = append(entries, w.handlerEntry(fn)...)
		case commands[fn] != "":
			entries = append(entries, w.commandEntries(fn, commands[fn])...)
		case fn.Entry == link.Command && fn.Escapes() && fn.Outer == nil:
			entries = append(entries, w.commandEntries(fn, funcName(fn, true))...)
		case fn.Entry == link.Start && fn.Package.IsMain && fn.Outer == nil && models.Member(fn.Name) == "main":
			entries = append(entries, w.commandEntries(fn, path.Base(models.Unversioned(fn.Package.Path)))...)
		case fn.Entry == link.Reconciler:
			entries = append(entries, w.plainEntry(fn, ownName(fn), Handler, context{doubt: true}))
		case fn.Entry == link.Worker && !isPartOfCaller(fn):
			entries = append(entries, w.workerEntry(fn)...)
		case fn.Entry == link.API && w.slow[fn] && !isService:
			entries = append(entries, w.plainEntry(fn, funcName(fn, true), API, context{doubt: true}))
		}
	}
	Sort(entries)
	return entries
}

// isPartOfCaller reports whether a goroutine is only started by functions that wait for it, and that run many times.
func isPartOfCaller(fn *link.Func) bool {
	return !slices.ContainsFunc(fn.In, func(e *link.Edge) bool { return e.Mode == link.Apart || e.Site.Func.Reach().Frequency != link.Often })
}

func (w *walker) isCalled(fn *link.Func) bool {
	return slices.ContainsFunc(fn.Callers(), func(call *link.Node) bool { return call.Name == fn.Name })
}

func (w *walker) entry(e *Entry, root *step) *Entry {
	if e.root = root; e.clock == nil {
		e.clock = w.clock
	}
	if root != nil {
		e.Limit = cmp.Or(e.Limit, root.declares)
	}
	e.Worst = e.clock.total(root)
	e.list()
	return e
}

func (w *walker) plainEntry(fn *link.Func, name string, kind EntryKind, ctx context) *Entry {
	in := scope{live: kind != Command && slices.ContainsFunc(fn.Params, isContext)}
	root := w.body(w.enterWith(callee{fn: fn}, ctx, nil), in)
	e := &Entry{Name: name, Kind: kind, At: fn.Place()}
	if kind != Command || fn.Entry == link.Command {
		e.Limit = root.opening()
	}
	return w.entry(e, root)
}

func isContext(n *link.Node) bool { return n != nil && n.Class == outline.Context }

// ownName names a function, or a literal by the function that it is in.
func ownName(fn *link.Func) string { return funcName(outermost(fn), true) }

// handlerEntry returns the entry point for a handler whose route was not found, unless that is middleware or does nothing slow.
func (w *walker) handlerEntry(fn *link.Func) []*Entry {
	isPassing := func(n *link.Node) bool {
		return n.Name == models.Serve || n.Name == models.GinNext || n.Name == "" && isContext(n.First(outline.Context))
	}
	if slices.ContainsFunc(fn.Steps, isPassing) {
		return nil
	}
	e := w.plainEntry(fn, ownName(fn), Handler, context{doubt: true})
	if e.root == nil {
		return nil
	}
	return []*Entry{e}
}

// registeredName names a handler by the texts that it is registered with, such as a topic, or else as a function.
func (w *walker) registeredName(fn *link.Func) string {
	var texts []string
	for _, v := range w.evalAll(fn.RegisteredAt.Args, nil) {
		if text := v.words(); text != unknownText {
			texts = append(texts, text)
		}
	}
	return cmp.Or(strings.Join(texts, " "), ownName(fn))
}

func (w *walker) methodEntry(fn *link.Func) *Entry {
	layers, certain := w.interceptors(fn)
	root := w.through(layers, context{doubt: !certain}, func(ctx context) *step {
		return w.serve(w.just(thingKey{kind: aFunction, fn: fn}), ctx, requestScope, nil)
	})
	service := strings.TrimSuffix(models.Member(fn.Service), "Server")
	return w.entry(&Entry{Name: service + "/" + models.Member(fn.Name), Kind: Method, At: fn.Place()}, root)
}

// interceptors returns those of the server that a gRPC method is registered with, and whether they are known.
// Of several servers, that is the one which is made in the same function.
func (w *walker) interceptors(fn *link.Func) (layers []layer, certain bool) {
	servers, homes := 0, map[*link.Func]int{}
	var registrars []*link.Func
	for _, n := range w.notable {
		if n.Name == models.NewRemoteServer {
			servers++
			homes[n.Func]++
		} else if n.Op == outline.Register && n.Name == fn.Service {
			registrars = append(registrars, n.Func)
		}
	}
	certain = true
	for _, n := range w.notable {
		switch {
		case !models.Intercepts(n.Name, !slices.ContainsFunc(fn.Params, isContext)):
		case servers == 1, len(registrars) == 1 && registrars[0] == n.Func && homes[n.Func] == 1:
			layers = append(layers, w.listed(n.Arg(0), nil, layer{kind: interceptor, optional: n.Region != 0})...)
		default:
			certain = false
		}
	}
	return layers, certain
}

func (w *walker) commandNames() map[*link.Func]string {
	names := map[*link.Func]string{}
	for _, n := range w.notable {
		if n.Op == outline.Named {
			callees, _ := w.functionsOf(w.eval(n.Base, nil), "")
			for _, c := range callees {
				names[c.fn] = n.Name
			}
		}
	}
	return names
}

// commandEntries returns a command, and its shutdown if it waits for a signal.
func (w *walker) commandEntries(fn *link.Func, name string) []*Entry {
	e := w.plainEntry(fn, "command "+name, Command, context{})
	rest, signal := afterSignal(e.root)
	if signal == nil {
		return []*Entry{e}
	}
	shutdown := &Entry{Name: "shutdown of " + name, Kind: Shutdown, At: signal.at, Limit: rest.opening(), clock: newClock(true)}
	return []*Entry{e, w.entry(shutdown, rest)}
}

// workerEntry returns one round of a worker, without its wait for the next.
func (w *walker) workerEntry(fn *link.Func) []*Entry {
	f := w.general(fn)
	if i := slices.IndexFunc(fn.In, func(e *link.Edge) bool { return e.Site.Has(outline.Go) }); i >= 0 && len(fn.In) == 1 {
		f = w.enter(callee{fn: fn}, fn.In[i].Site, nil)
	}
	round := firstLoop(w.body(f, scope{}))
	if round == nil {
		return nil
	}
	isIdle := func(s *step) bool { return s.kind == pause || s.kind == wait && strings.Contains(s.name, "channel") }
	round = step{kind: function}.holding(slices.DeleteFunc(slices.Clone(round.steps), isIdle)...)
	if round == nil || !round.shows {
		return nil
	}
	return []*Entry{w.entry(&Entry{Name: "worker " + ownName(fn), Kind: Worker, At: fn.Place(), Limit: round.opening()}, round)}
}

// firstLoop returns the pass of the first loop that a function has with no count.
func firstLoop(body *step) *step {
	if body == nil {
		return nil
	}
	for _, s := range body.steps {
		switch {
		case s.kind == loop && s.count == 0:
			return s.steps[0]
		case s.isPart:
			return firstLoop(s)
		}
	}
	return nil
}
