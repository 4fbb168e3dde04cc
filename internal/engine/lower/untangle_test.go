package lower

import (
	"fmt"
	"go/ast"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A web is a function of labelled steps. Step i passes x to visit, sets x to i+1, and goes to one of
// two others as pick decides. The step after the last passes x to visit and returns.
type web [][2]int

func (w web) source() string {
	var s strings.Builder
	s.WriteString("package p\nfunc pick() bool\nfunc visit(int)\nfunc f() {\nx := 0\n")
	for i := range len(w) + 1 {
		fmt.Fprintf(&s, "if false { goto L%d }\n", i) // a label must be used
	}
	for i, to := range w {
		fmt.Fprintf(&s, "L%d: visit(x); x = %d; if pick() { goto L%d }; goto L%d\n", i, i+1, to[0], to[1])
	}
	fmt.Fprintf(&s, "L%d: visit(x)\n}\n", len(w))
	return s.String()
}

const maxVisits = 40

// visits returns what the function passes to visit.
func (w web) visits(pick func() int) (visits []int64) {
	for at, x := 0, 0; len(visits) < maxVisits; at, x = w[at][pick()], at+1 {
		if visits = append(visits, int64(x)); at == len(w) {
			break
		}
	}
	return visits
}

// run is visits for the sketch of a web.
func run(f *sketch.Func, pick func() int) (visits []int64) {
	values := map[sketch.Reg]int64{}
	value := func(r sketch.Reg) int64 {
		if r < 0 {
			return f.At(r).Int
		}
		return values[r]
	}
	for from, at := int32(-1), int32(0); ; {
		block, next := f.Blocks[at], int64(0)
		for r := sketch.Reg(block.Start + 1); r <= sketch.Reg(block.End); r++ {
			switch in := f.At(r); {
			case in.Op == sketch.Phi:
				values[r] = -1
				for pair := range slices.Chunk(in.Args, 2) {
					if int32(pair[0]) == from {
						values[r] = value(pair[1])
					}
				}
			case in.Name == "p.pick":
				values[r] = int64(1 - pick())
			case in.Name == "p.visit":
				visits = append(visits, value(in.Args[1]))
			case in.Op == sketch.If:
				next = 1 - value(in.Args[0])
			}
		}
		if len(block.Succs) == 0 || len(visits) == maxVisits {
			return visits
		}
		from, at = at, block.Succs[next]
	}
}

// checkLoops checks that a loop is entered only at its head, and that only an edge within a loop leads back.
func checkLoops(t *testing.T, f *sketch.Func) {
	t.Helper()
	for i, block := range f.Blocks {
		from := int32(i)
		for _, to := range block.Succs {
			if to <= from && f.Blocks[to].LoopEnd <= from {
				t.Fatalf("block %d leads back to %d, which heads no loop around it", from, to)
			}
			for head := from + 1; head < to; head++ {
				if to < f.Blocks[head].LoopEnd {
					t.Fatalf("block %d enters the loop of %d at %d", from, head, to)
				}
			}
		}
	}
}

func (w web) lower(t *testing.T) *sketch.Func {
	p, file := load(t, w.source())
	return p.Func(file, file.Decls[2].(*ast.FuncDecl))
}

func TestGotosKeepTheirPathsAndValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		w := make(web, 2+random.IntN(6))
		for i := range w {
			w[i] = [2]int{random.IntN(len(w) + 1), random.IntN(len(w) + 1)}
		}
		f := w.lower(t)
		if f == nil {
			t.Fatalf("no sketch for\n%s", w.source())
		}
		checkLoops(t, f)
		for seed := range uint64(10) {
			picks := func() func() int {
				coin := rand.New(rand.NewPCG(seed, 0))
				return func() int { return coin.IntN(2) }
			}
			if got, want := run(f, picks()), w.visits(picks()); !slices.Equal(got, want) {
				t.Fatalf("got visits %v, want %v, in\n%s", got, want, w.source())
			}
		}
	}
}

func TestAVastWebHasNoSketch(t *testing.T) {
	w := make(web, 200)
	for i := range w {
		w[i] = [2]int{(i*7 + 3) % len(w), i + 1}
	}
	if w.lower(t) != nil {
		t.Error("it has one")
	}
}
