package link

import (
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// Watched returns the context whose end a wait, or a call outside the program, would notice; or nil.
func (n *Node) Watched() *Node {
	if n.Op == outline.Wait {
		for _, arm := range n.Args {
			if arm.IsCall(models.Done) {
				return arm.Base
			}
		}
	}
	if n.Op != outline.Call || !n.Unresolved || n.Class == outline.Context {
		return nil
	}
	if !n.IsCall(models.None, models.Acquire, models.Pace) {
		return nil
	}
	if n.Base.is(outline.Context) && !n.Model.Has(models.Remote) {
		return nil // a method of a request, or of a framework's context
	}
	return n.First(outline.Context)
}

// IsSlow reports whether n is a call that is known to wait for another process.
func (n *Node) IsSlow() bool {
	if n.Op != outline.Call || !n.Unresolved {
		return false
	}
	switch {
	case n.Model.Has(models.Remote):
		return true
	case models.Owner(n.Name) == "", n.First(outline.Context) == nil, n.Has(outline.Opens), models.OnlyPrepares(n.Name):
		return false
	}
	pkg := models.PackageOf(n.Name)
	return models.IsClient(pkg) || models.WrapsWebAPI(pkg) && n.Has(outline.Fails)
}

// MayBeSlow reports whether n, which is not known to be slow, has the form of something that is.
func (n *Node) MayBeSlow() bool {
	switch {
	case n.Op == outline.Wait:
		return len(n.Args) > 1
	case n.Op != outline.Call || !n.Unresolved:
		return false
	case n.IsCall(models.Acquire, models.Pace), n.Name == models.Serve:
		return true
	}
	// A function of a package that gives something is most often a constructor, which may keep the context.
	isMethod := n.Name == "" || models.Owner(n.Name) != ""
	return isMethod && *n.Model == (models.Model{}) && n.Has(outline.Fails) && !n.Has(outline.Opens)
}

// IsRequest reports whether n is known to send a request, by HTTP, gRPC or a library of the user's, which nothing limits unless the program does.
func (n *Node) IsRequest() bool {
	if n.Op != outline.Call || !n.Model.Has(models.Remote) {
		return false
	}
	if n.Has(outline.Remote) || n.Model.IsDeclaredSlow() {
		return true
	}
	return n.Model.Fails == models.Wrapped && !n.Model.Has(models.Opens) && !strings.HasPrefix(n.Name, "net.")
}
