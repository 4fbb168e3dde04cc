package link

// Callers returns the calls that may go to f.
func (f *Func) Callers() []*Node { return f.callers }

// Escapes reports whether code outside the program gets hold of f.
func (f *Func) Escapes() bool { return f.escapesAt != nil }

// StoresTo returns the stores to a field or package variable, and whether code out of sight may make others.
func (p *Program) StoresTo(name string) (stores []*Node, open bool) {
	return p.stores[name], p.isOpenPlace(name)
}

// Method returns a method of a type, or of a struct that it embeds; or nil.
func (p *Program) Method(typeName, member string) *Func {
	return p.promoted(typeName, member, maxEmbedding)
}

// IsOwn reports whether a name belongs to one of the program's packages.
func (p *Program) IsOwn(name string) bool { return p.isLinked(name) }
