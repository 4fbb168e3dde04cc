// Package narrow cuts a compiled package's export data down to what one importer names.
//
// go/importer decodes every declaration in the data's table of contents, with all the types that those
// lead to, and that is a third of the cost of a run. It finds the latter by itself, so it is enough to
// shorten the table. The format is the compiler's own: data of any other version is left as it is.
package narrow

import (
	"bytes"
	"encoding/binary"
)

const (
	start  = "\n$$B\n"                                     // of the export data in an archive
	format = "u" + "\x02\x00\x00\x00" + "\x00\x00\x00\x00" // unified, version 2, without markers for debugging
)

// The data has sections, each a list of elements. An object's name has the same index as the object.
const (
	texts    = 0
	roots    = 1
	packages = 3
	names    = 4
	sections = 10
)

// shorten changes the head of an archive in place, so that it offers only the members that are wanted.
func shorten(archive []byte, wanted func(pkg, member []byte) bool) {
	_, rest, _ := bytes.Cut(archive, []byte(start))
	rest, ok := bytes.CutPrefix(rest, []byte(format))
	if !ok {
		return
	}
	d := open(rest)
	root := d.element(roots, 0)
	self := root.reference()
	pkg := d.element(packages, self)
	pkg.reference() // its path
	pkgName := d.bytes(texts, pkg.reference())

	table := root.rest
	var kept []byte
	var count uint64
	for range root.number() {
		entry := root.rest
		name := d.element(names, root.reference()) // its package, and then its text
		root.number()                              // of type arguments
		if name.reference() == self && wanted(pkgName, d.bytes(texts, name.reference())) {
			kept, count = append(kept, entry[:len(entry)-len(root.rest)]...), count+1
		}
	}
	copy(table, append(binary.AppendUvarint(nil, count), kept...)) // nothing reads past its end
}

// A data is export data, in its three parts.
type data struct {
	sectionEnds, elementEnds ends
	elements                 []byte
}

// ends lists where each of some things ends, which is where the next starts.
type ends []byte

const sizeOfEnd = 4

func (e ends) start(i int) int {
	if i == 0 {
		return 0
	}
	return int(binary.LittleEndian.Uint32(e[(i-1)*sizeOfEnd:]))
}

func open(b []byte) *data {
	sectionEnds, b := ends(b), b[sections*sizeOfEnd:]
	return &data{sectionEnds: sectionEnds, elementEnds: b, elements: b[sectionEnds.start(sections)*sizeOfEnd:]}
}

func (d *data) bytes(section, index int) []byte {
	i := d.sectionEnds.start(section) + index
	return d.elements[d.elementEnds.start(i):d.elementEnds.start(i+1)]
}

// An element is a list of the others that it refers to, and then numbers.
type element struct {
	references []int
	rest       []byte
}

func (d *data) element(section, index int) element {
	e := element{rest: d.bytes(section, index)}
	e.references = make([]int, e.number())
	for i := range e.references {
		e.number() // the section, which follows from the place of the reference
		e.references[i] = e.number()
	}
	return e
}

func (e *element) number() int {
	n, size := binary.Uvarint(e.rest)
	e.rest = e.rest[size:]
	return int(n)
}

// reference returns the index, in its section, of the element that is referred to next.
func (e *element) reference() int { return e.references[e.number()] }
