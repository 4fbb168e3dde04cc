package deadlines

import (
	"encoding/binary"
	"slices"

	"github.com/cancellint/cancellint/internal/link"
)

// A value is what a node is for one caller. Equal values are one pointer, and nil is a value of which nothing is known.
type value struct {
	valueKey
	id     int
	things []*thing
}

type valueKey struct {
	kind       valueKind
	ctx        context
	number     number
	text       string
	ids        string // of its things
	mayBeOther bool   // than its things
}

type valueKind uint8

const (
	someThings valueKind = iota // or, if there are none, nil
	aContext
	aNumber
	aText
)

// A thing is a function or an object that a value may be.
type thing struct {
	thingKey
	id int
}

type thingKey struct {
	kind     thingKind
	fn       *link.Func
	name     string     // of a concrete type; the path of a router
	node     *link.Node // that makes it
	frame    *frame     // in which it is made
	receiver *value
	site     *link.Node // of a router: the call of the function that makes it
	parent   *thing     // of a group of routes
}

type thingKind uint8

const (
	aFunction thingKind = iota
	aConcrete           // a type in an interface
	aLiteral            // of a policy
	aClient
	aRouter
	aProduct // of a library
	theRest  // what middleware passes a request on to
)

// maxThings bounds a value. Calls through a wider one go wherever the link says.
const maxThings = 24

func (w *walker) intern(key valueKey, things ...*thing) *value {
	var ids []byte
	for _, t := range things {
		ids = binary.AppendUvarint(ids, uint64(t.id))
	}
	key.ids = string(ids)
	v := w.values[key]
	if v == nil {
		v = &value{valueKey: key, id: len(w.values) + 1, things: things}
		w.values[key] = v
	}
	return v
}

func (w *walker) thing(key thingKey) *thing {
	t := w.things[key]
	if t == nil {
		t = &thing{thingKey: key, id: len(w.things)}
		w.things[key] = t
	}
	return t
}

func (w *walker) just(key thingKey) *value { return w.intern(valueKey{}, w.thing(key)) }

func (w *walker) nothing() *value { return w.intern(valueKey{}) }

// all returns the things that a value may be, and whether it may be anything else.
func (v *value) all() (things []*thing, open bool) {
	if v == nil {
		return nil, true
	}
	return v.things, v.mayBeOther || len(v.things) == 0
}

func (v *value) has(kinds ...thingKind) bool {
	return v != nil && slices.ContainsFunc(v.things, func(t *thing) bool { return slices.Contains(kinds, t.kind) })
}

// unknownText stands for a part of a name that is worked out at run time.
const unknownText = "…"

func (v *value) words() string {
	if v == nil || v.kind != aText {
		return unknownText
	}
	return v.text
}

// either returns a value that may be any of some others.
func (w *walker) either(values ...*value) *value {
	nothing := w.nothing()
	values = slices.DeleteFunc(slices.Clone(values), func(v *value) bool { return v == nothing })
	if values = slices.Compact(values); len(values) == 0 {
		return nothing
	}
	i := slices.IndexFunc(values, func(v *value) bool { return v != nil })
	switch {
	case i < 0 || len(values) == 1:
		return values[0]
	case values[i].kind == aContext:
		return w.eitherContext(values)
	case values[i].kind == aNumber:
		return w.eitherNumber(values)
	}
	var key valueKey
	var things []*thing
	for _, v := range values {
		some, open := v.all()
		key.mayBeOther = key.mayBeOther || open
		for _, t := range some {
			if !slices.Contains(things, t) {
				things = append(things, t)
			}
		}
		if len(things) > maxThings {
			return nil
		}
	}
	if things == nil {
		return nil
	}
	return w.intern(key, things...)
}
