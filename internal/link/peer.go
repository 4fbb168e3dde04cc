package link

import (
	"cmp"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// A Peer is what a slow call waits for.
type Peer uint8

// The peers.
const (
	Unmodelled Peer = iota // a library's method, of which only the signature is known
	Opaque                 // a wait, a limiter, a handler, or whatever is plugged into the program's own interface
	Cache                  //
	Database               //
	Service                // any other process
)

// PeerOf returns what a call that is or may be slow waits for.
func (p *Program) PeerOf(n *Node) Peer {
	switch name := cmp.Or(n.foreign, n.Name); {
	case models.IsCache(name):
		return Cache
	case models.IsDatabase(name):
		return Database
	case n.IsSlow():
		return Service
	case n.Op == outline.Wait, n.Name == "", n.Name == models.Serve, n.IsCall(models.Acquire, models.Pace):
		return Opaque
	case p.isLinked(name), n.Func.Package.sharesModuleWith(name):
		return Opaque
	}
	return Unmodelled
}

// sharesModuleWith reports whether a name is the module's own, though its package may not have been analysed.
func (pkg *Package) sharesModuleWith(name string) bool {
	return strings.HasPrefix(models.PackageOf(name)+"/", pkg.Module+"/")
}
