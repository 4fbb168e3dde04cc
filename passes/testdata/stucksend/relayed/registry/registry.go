package registry

import search "example.com/shapes/stucksend/relayed/search.v2"

type Registry struct{ indexes map[string]*search.Index }

func (r *Registry) Index(name string) *search.Index { return r.indexes[name] }
