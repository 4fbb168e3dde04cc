package passes_test

import (
	"strings"
	"testing"
)

// Each branch is a site of a lost or early release.
func BenchmarkClaimSites(b *testing.B) {
	const launch = "go func() { defer func() { <-ch }(); next() }()\n"
	for _, shape := range []struct{ name, before, branch, after string }{
		{"returns", "ch <- 1\n", "if err := work(ctx); err != nil {\nreturn err\n}", launch},
		{"claims", "", "ch <- 1\nif err := work(ctx); err != nil {\nreturn err\n}\n" + launch, ""},
		{"exits", "ch <- 1\ngo func() {\n", "if work(ctx) != nil {\nreturn\n}", "<-ch\n}()\n"},
		{"releases", "ch <- 1\ndone := make(chan int, 1)\ngo func() { done <- next() }()\nselect {\ncase <-done:\ncase <-ctx.Done():\n",
			"if next() > 0 {\n<-ch\nreturn nil\n}", "}\n"},
	} {
		b.Run(shape.name, func(b *testing.B) {
			benchmarkSizes(b, 200, func(n int) string {
				return branches(shape.before+strings.Repeat(shape.branch+"\n", n)+shape.after, 1)
			})
		})
	}
}
