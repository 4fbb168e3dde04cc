package sketch

import (
	"bytes"
	"encoding/gob"
	"math"
	"reflect"
	"slices"
	"testing"
)

// sample has a value in every field that travels, and the extremes of those that are packed.
func sample(name string) *Func {
	return &Func{
		Name: name, Results: []Class{Error, Slice}, Writes: CaptureBit(0) | CaptureBit(100),
		Operands: []Instr{{Op: Param, Class: Context, Name: "p.T"}, {Op: Const, Class: Int, Int: math.MinInt64}},
		Instrs: []Instr{
			{},
			{Op: Call, Class: Slice, Flags: math.MaxUint16, Int: -1, Name: "p.g", Outs: string([]byte{byte(Any), byte(Error)}), Args: []Reg{0, -1, -2}},
			{Op: If, Args: []Reg{2}},
			{Op: Return, Args: []Reg{2}},
		},
		Blocks: []Block{{End: 3, Succs: []int32{0, 1}, LoopEnd: 1}, {Start: 3, End: 4}},
		Lits:   []*Func{{Name: name, Instrs: []Instr{{Op: Panic}}, Blocks: []Block{{End: 1}}}},
	}
}

func encoded(t *testing.T) []byte {
	entries := map[string]Entry{"p.F": {Busy, sample("p.F")}, "p.T.run": {Func: sample("p.T.run")}, "p.Die": {Traits: NoReturn | StartsFatal}}
	users := map[string][]string{"p.T.jobs": {"p.T.run", "p.F"}, "p.T.done": {"p.F"}}
	var buf bytes.Buffer
	if err := gob.NewEncoder(&buf).Encode(Summarise(entries, users)); err != nil {
		t.Fatal(err)
	}
	return buf.Bytes()
}

func TestSummarySurvivesGob(t *testing.T) {
	var s Summary
	if err := gob.NewDecoder(bytes.NewReader(encoded(t))).Decode(&s); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"p.F", "p.T.run"} {
		if got, want := s.Func(name), sample(name); !reflect.DeepEqual(got, want) {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
	}
	if traits, sketched := s.Lookup("p.Die"); traits != NoReturn|StartsFatal || sketched || s.Func("p.Die") != nil {
		t.Errorf("a function with only traits has traits %b, and a sketch: %t", traits, sketched)
	}
	if traits, sketched := s.Lookup("p.Absent"); traits != 0 || sketched {
		t.Errorf("an absent function has traits %b, and a sketch: %t", traits, sketched)
	}
	if users, ok := s.UsersOf("p.T.jobs"); !ok || !slices.Equal(users, []string{"p.T.run", "p.F"}) {
		t.Errorf("the users of a field are %q", users)
	}
	if _, ok := s.UsersOf("p.T.other"); ok {
		t.Error("the users of an absent field are known")
	}
}

// The go command keys its cache on these bytes, and maps have no order.
func TestSummaryHasTheSameBytesEveryTime(t *testing.T) {
	first := encoded(t)
	for range 20 {
		if !bytes.Equal(encoded(t), first) {
			t.Fatal("the bytes differ")
		}
	}
}

func TestPruneKeepsWhatEffectsDependOn(t *testing.T) {
	f := &Func{Instrs: []Instr{
		{Op: Alloc},
		{Op: MakeChan},
		{Op: Phi, Args: []Reg{1, 2}}, // 1 is a block, and no use of the Alloc
		{Op: Len, Args: []Reg{3}},
		{Op: Close, Args: []Reg{3}},
	}}
	f.Prune()
	var got []Op
	for _, in := range f.Instrs {
		got = append(got, in.Op)
	}
	if want := []Op{Nop, MakeChan, Phi, Nop, Close}; !slices.Equal(got, want) {
		t.Errorf("got operations %v, want %v", got, want)
	}
}
