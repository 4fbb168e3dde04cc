package sketch

import "encoding/binary"

// Every importer reads a summary and few call into it, so functions are packed
// as bytes, which gob copies without looking at them. Positions are left out.

type encoder struct {
	buf     []byte
	strings []string
	index   map[string]int
}

func (e *encoder) int(n int64) { e.buf = binary.AppendVarint(e.buf, n) }

func (e *encoder) string(s string) {
	i, ok := e.index[s]
	if !ok {
		i = len(e.strings)
		e.index[s] = i
		e.strings = append(e.strings, s)
	}
	e.int(int64(i))
}

func encodeAll[T any](e *encoder, items []T, encode func(T)) {
	e.int(int64(len(items)))
	for _, item := range items {
		encode(item)
	}
}

func encodeInts[T ~int32 | ~uint8](e *encoder, items []T) {
	encodeAll(e, items, func(n T) { e.int(int64(n)) })
}

func (e *encoder) function(f *Func) {
	e.int(int64(f.Writes))
	encodeInts(e, f.Results)
	encodeAll(e, f.Operands, e.instr)
	encodeAll(e, f.Instrs, e.instr)
	encodeAll(e, f.Blocks, func(b Block) {
		e.int(int64(b.Start))
		e.int(int64(b.End))
		e.int(int64(b.LoopEnd))
		encodeInts(e, b.Succs)
	})
	encodeAll(e, f.Lits, e.function)
}

func (e *encoder) instr(in Instr) {
	e.int(int64(in.Op))
	if in.Op == Nop {
		return
	}
	e.int(int64(in.Class) | int64(in.Flags)<<5)
	e.int(in.Int)
	e.string(in.Name)
	e.string(in.Outs)
	encodeInts(e, in.Args)
}

type decoder struct {
	buf     []byte
	strings []string
}

func (d *decoder) int() int64 {
	n, size := binary.Varint(d.buf)
	d.buf = d.buf[size:]
	return n
}

func decodeAll[T any](d *decoder, decode func() T) []T {
	n := d.int()
	if n == 0 {
		return nil
	}
	items := make([]T, n)
	for i := range items {
		items[i] = decode()
	}
	return items
}

func decodeInts[T ~int32 | ~uint8](d *decoder) []T {
	return decodeAll(d, func() T { return T(d.int()) })
}

func (d *decoder) function(name string) *Func {
	f := &Func{Name: name, Writes: uint64(d.int())}
	f.Results = decodeInts[Class](d)
	f.Operands = decodeAll(d, d.instr)
	f.Instrs = decodeAll(d, d.instr)
	f.Blocks = decodeAll(d, func() Block {
		return Block{Start: int32(d.int()), End: int32(d.int()), LoopEnd: int32(d.int()), Succs: decodeInts[int32](d)}
	})
	f.Lits = decodeAll(d, func() *Func { return d.function(name) })
	return f
}

func (d *decoder) instr() Instr {
	in := Instr{Op: Op(d.int())}
	if in.Op == Nop {
		return in
	}
	packed := d.int()
	in.Class, in.Flags = Class(packed&31), Flags(packed>>5)
	in.Int = d.int()
	in.Name = d.strings[d.int()]
	in.Outs = d.strings[d.int()]
	in.Args = decodeInts[Reg](d)
	return in
}
