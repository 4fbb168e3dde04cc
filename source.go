// Package cancellint holds the source from which "cancellint gopls" builds a
// language server. The analyzers are in package
// [github.com/cancellint/cancellint/passes].
package cancellint

import "embed"

// Source is the part of this module that packages editor and passes need to compile.
//
// A binary carries it because nothing else names the source that it was built
// from: a checkout can move or change, and -trimpath forgets where it was.
//
//go:embed go.mod editor passes internal
var Source embed.FS
