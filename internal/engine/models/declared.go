package models

import "sync/atomic"

// declared holds the user's own models, by the names that users write. Every host runs with one set of
// settings, which is part of its cache key, so they belong to the process as the tables do.
var declared atomic.Pointer[map[string]Model]

// Declare replaces the user's own models. It must come before any analysis.
func Declare(own map[string]Model) { declared.Store(&own) }

func declaredOf(name string) (Model, bool) {
	own := declared.Load()
	if own == nil || len(*own) == 0 {
		return Model{}, false
	}
	m, ok := (*own)[Readable(name)]
	return m, ok
}

// IsBuiltIn reports whether the tables have a row for a function, which the user cannot overrule.
func IsBuiltIn(name string) bool {
	_, ok := byName[name]
	return ok
}

// IsDeclaredSlow reports whether the user has said that the call waits for a peer, with no limit of its own.
func (m Model) IsDeclaredSlow() bool { return m.Has(Declared) && m.Has(Remote) }

// IsBlind reports whether the call, or what it makes, can wait for a peer with no context.
func (m Model) IsBlind() bool { return m.Twin != "" || m.IsDeclaredSlow() }
