package main

import (
	"fmt"
	"strings"
	"testing"
)

// The vet tool prints a long record in parts, and the cache keeps them together.
func TestEveryOneOfVeryManyFindingsArrives(t *testing.T) {
	var source strings.Builder
	var want []string
	source.WriteString("package m\nimport \"context\"\n")
	for i := range 1001 {
		fmt.Fprintf(&source, "func F%d(ctx context.Context, use func(context.Context)) { ctx, _ = context.WithCancel(ctx); use(ctx) }\n", i)
		want = append(want, fmt.Sprintf("a.go:%d uncancelled", i+3))
	}
	p := newProject(t, files{"a.go": source.String()})
	p.lint().reports(want...)
	p.lint().reports(want...)
}
