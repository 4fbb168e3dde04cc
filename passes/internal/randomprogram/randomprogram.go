// Package randomprogram writes Go programs that compile, make no sense, and are
// dense in contexts, timers, selects, goroutines and permits.
package randomprogram

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

const (
	functions = 5 // that call each other at random, so also in cycles
	maxDepth  = 3
)

// New returns the source of a package. It depends only on the seed.
func New(seed uint64) []byte {
	g := generator{random: rand.New(rand.NewPCG(seed, 0))}
	source := []byte("package random\n")
	for _, path := range Imports {
		source = fmt.Appendf(source, "import %q\n", path)
	}
	source = append(source, prelude...)
	for i := range functions {
		source = fmt.Appendf(source, "\nfunc %s(ctx context.Context, s *service, ch chan int) (err error) {\n%s%s\nreturn %s\n}\n",
			functionName(i), locals, g.statements(scope{}), g.expand("$Error", scope{}))
	}
	return source
}

// functionName exports every other function, as only those become facts.
func functionName(i int) string { return fmt.Sprintf("%c%d", "Ff"[i%2], i) }

type generator struct {
	random *rand.Rand
	labels int
}

// A scope is where a statement goes.
type scope struct {
	depth  int
	inLoop bool
}

var symbol = regexp.MustCompile(`\$[A-Z][a-z]*`)

func (g *generator) expand(template string, in scope) string {
	g.labels++
	label := fmt.Sprint("L", g.labels)
	return symbol.ReplaceAllStringFunc(template, func(name string) string {
		switch name {
		case "$Label":
			return label
		case "$Callee":
			return functionName(g.random.IntN(functions))
		case "$Block", "$Loop":
			return "{\n" + g.statements(scope{in.depth + 1, in.inLoop || name == "$Loop"}) + "}"
		case "$Func":
			if in.depth > maxDepth {
				return "task"
			}
			body := scope{depth: in.depth + 1}
			return "func() error {\n" + g.statements(body) + g.expand("return $Error\n}", body)
		}
		choices := grammar[name[1:]]
		return g.expand(choices[g.random.IntN(len(choices))], in)
	})
}

func (g *generator) statements(in scope) string {
	var text strings.Builder
	for range g.random.IntN(4) + max(0, 2-2*in.depth) {
		template := "$Simple"
		switch roll := g.random.IntN(12); {
		case roll == 0 && in.inLoop:
			template = "break"
		case roll == 1 && in.inLoop:
			template = "continue"
		case roll >= 6 && in.depth < maxDepth:
			template = "$Compound"
		}
		text.WriteString(g.expand(template, in) + "\n")
	}
	return text.String()
}
