package link

import (
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// An Entry says how control comes into the program at a function.
type Entry uint8

// The entries.
const (
	NoEntry      Entry = iota
	Start              // main, or what runs before it
	Command            // of a command-line framework
	Handler            // of HTTP requests, or one that a model registers; or middleware, or an interceptor
	RemoteMethod       // of a gRPC service
	Worker             // a goroutine that serves in a loop
	API                // an exported function that no program of its module reaches
	Reconciler         // that a controller calls for each change
)

func (p *Program) findEntries() {
	for _, f := range p.Funcs {
		switch {
		case f.IsDispatcher:
		case f.Role == outline.Start:
			f.Entry = Start
		case f.Role == outline.Handler:
			f.Entry = Handler
		case f.Role == outline.Command && (f.escapesAt != nil || len(f.In) == 0):
			f.Entry = Command
		case f.Role == outline.Reconciler && (f.escapesAt != nil || len(f.In) == 0):
			f.Entry = Reconciler
		case isWorker(f):
			f.Entry = Worker
		}
	}
	for _, pkg := range p.Units {
		for _, n := range pkg.All() {
			switch {
			case n.Op == outline.Register:
				p.register(n)
			case n.Model.Has(models.Registers):
				p.registerHandlers(n)
			}
		}
	}
	if p.whole {
		p.findAPI()
	}
}

func isWorker(f *Func) bool {
	isStarted := slices.ContainsFunc(f.In, func(e *Edge) bool { return e.Site.Has(outline.Go) || e.Site.IsCall(models.Spawn) })
	return isStarted && slices.ContainsFunc(f.Steps, func(step *Node) bool { return step.Loop(outline.Endless) != nil })
}

func (p *Program) register(registration *Node) {
	types := p.boxed[registration.Name]
	if atoms := p.Values(registration.Base); !HasUnknown(atoms) {
		types = nil
		for _, a := range atoms {
			types = append(types, a.Type)
		}
	}
	for _, typeName := range types {
		for _, method := range registration.Args {
			// What protoc writes stands in for the methods that the service lacks.
			if f := p.promoted(typeName, method.Name, maxEmbedding); f != nil && !f.Generated {
				f.Entry, f.Service = RemoteMethod, registration.Name
			}
		}
	}
}

// findAPI marks the exported functions that other modules can import, and that no program of ours reaches.
func (p *Program) findAPI() {
	reached := map[*Func]bool{}
	var work []*Func
	visit := func(f *Func) {
		if !reached[f] {
			reached[f], work = true, append(work, f)
		}
	}
	for _, f := range p.Funcs {
		if f.Entry == Start && (f.Package.isProgram() || p.hasProgram && !f.Package.IsMain) {
			visit(f)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		for _, e := range work[0].Out {
			visit(e.Callee)
		}
	}
	for _, f := range p.Funcs {
		switch {
		case f.Entry != NoEntry, reached[f]:
		case !f.Exported, !f.Package.isImportable():
		case f.servesTests():
		default:
			f.Entry, f.Package.isLibrary = API, true
		}
	}
}

// isProgram leaves out the programs that only test a library or show how to use it: its real callers are elsewhere.
func (pkg *Package) isProgram() bool {
	return pkg.IsMain && pkg.Purpose == models.Production
}

func (pkg *Package) isImportable() bool {
	return !pkg.IsMain && !strings.Contains(pkg.Path+"/", "/internal/")
}
