package flow

import "slices"

// Homes returns the fields and package variables that v is, was read from or is
// stored in. They identify it across functions. An element's home ends in "[]".
func (v *Value) Homes() []string {
	if v.homes == nil {
		v.homes = v.findHomes()
	}
	return v.homes
}

func (v *Value) findHomes() []string {
	homes := []string{}
	note := func(home string) {
		if home != "" && !slices.Contains(homes, home) {
			homes = append(homes, home)
		}
	}
	for _, alt := range v.Alts() {
		switch alt.Kind {
		case FieldAddr, Global, Field:
			note(alt.Name)
		case Content:
			note(alt.Args[0].home())
		}
		if alt.Kind == Zero || alt.Kind == Const {
			continue
		}
		for _, keeper := range alt.keepers {
			note(keeper.Home())
		}
	}
	return homes
}

// Home returns where a Store or Put keeps its value, or "".
func (n *Node) Home() string {
	switch n.Op {
	case Store:
		return n.Obj.home()
	case Put:
		return elementHome(n.Obj)
	}
	return ""
}

func (addr *Value) home() string {
	switch addr.Kind {
	case FieldAddr, Global:
		return addr.Name
	case ElemAddr:
		return elementHome(addr.Args[0])
	}
	return ""
}

func elementHome(collection *Value) string {
	for _, alt := range collection.Alts() {
		switch alt.Kind {
		case FieldAddr, Global, Field:
			return alt.Name + "[]"
		case Content:
			if addr := alt.Args[0]; addr.Kind == FieldAddr || addr.Kind == Global {
				return addr.Name + "[]"
			}
		}
		for _, keeper := range alt.keepers {
			if keeper.Op == Store && (keeper.Obj.Kind == FieldAddr || keeper.Obj.Kind == Global) && alt.Kind != Zero {
				return keeper.Obj.Name + "[]"
			}
		}
	}
	return ""
}

// LivesAt reports whether home is one of v's.
func (v *Value) LivesAt(home string) bool { return v != nil && slices.Contains(v.Homes(), home) }
