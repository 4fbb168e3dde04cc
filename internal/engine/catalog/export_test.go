package catalog

import (
	"fmt"
	"go/token"
	"reflect"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

const queue = `package queue
type Q struct{ jobs chan func() }
func (q *Q) Put(job func()) { q.jobs <- job }
func (q *Q) Start() { go func() { for job := range q.jobs { job() } }() }
func (q *Q) Die() { panic(q) }
func Stop(done chan int) { close(done) }`

func withoutPositions(f *sketch.Func) {
	f.Pos, f.End = token.NoPos, token.NoPos
	for _, instrs := range [][]sketch.Instr{f.Operands, f.Instrs} {
		for i := range instrs {
			if instrs[i].Pos = token.NoPos; len(instrs[i].Args) == 0 {
				instrs[i].Args = nil
			}
		}
	}
	for _, lit := range f.Lits {
		withoutPositions(lit)
	}
}

func TestMethodsReachIndirectImporters(t *testing.T) {
	for api, reaches := range map[string]bool{
		"type T struct{ Q *queue.Q }":                              true,
		"type t struct{ *queue.Q }; func New() *t { return nil }":  true,
		"type I interface{ All() map[int][]chan *queue.Q }":        true,
		"func Each(func(*queue.Q)) {}":                             true,
		"type Box[T any] struct{ V T }; var Default Box[*queue.Q]": true,
		"type Q = queue.Q":                                         true,
		"type T struct{ q *queue.Q }":                              false,
		"func Take(*queue.Q) {}":                                   false,
	} {
		p := newProgram(t)
		origin := p.add("queue", queue, nil)
		p.add("middle", `package middle; import "queue"; `+api, nil)
		c := p.add("user", `package user; import _ "middle"`, nil)
		if c.Lookup("queue.Stop") != nil {
			t.Errorf("%s: a plain function is passed on", api)
		}
		start := c.Lookup("queue.Q.Start")
		if (start != nil) != reaches {
			t.Errorf("%s: a method is passed on: %t", api, start != nil)
		}
		if start == nil {
			continue
		}
		want := origin.Sketch(origin.Lookup(start.Name))
		if withoutPositions(want); !reflect.DeepEqual(c.Sketch(start), want) {
			t.Errorf("%s: the sketch has changed on its way", api)
		}
		if users, all := c.Users("queue.Q.jobs"); len(users) != 2 || !all {
			t.Errorf("%s: %d users of the channel are known, want all 2", api, len(users))
		}
		if c.Lookup("queue.Q.Die").Traits&sketch.NoReturn == 0 {
			t.Errorf("%s: a method has lost its traits", api)
		}
	}
}

func TestFactsDoNotGrowWithTheDepthOfImports(t *testing.T) {
	const layers, methods = 12, 100
	p := newProgram(t)
	p.add("p0", "package p0; type T struct{}", nil)
	for i := 1; i <= layers; i++ {
		var source strings.Builder
		fmt.Fprintf(&source, "package p%d; import below \"p%d\"; type T struct{ Below below.T }\n", i, i-1)
		for m := range methods {
			fmt.Fprintf(&source, "func (T) M%d(c chan int) { close(c) }\n", m)
		}
		p.add(fmt.Sprint("p", i), source.String(), nil)
	}
	top := p.facts[p.packages[fmt.Sprint("p", layers)]]
	if got := len(top.Names); got != methods+maxRelayedMethods {
		t.Errorf("the top fact has %d functions, want %d", got, methods+maxRelayedMethods)
	}
	if _, sketched := top.Lookup(fmt.Sprintf("p%d.T.M0", layers-1)); !sketched {
		t.Error("the nearest type is left out")
	}
}
