package main

import (
	"slices"
	"testing"
)

// textbook has a defect in each of three files, one of which needs a fact from another package.
var textbook = files{
	"budget/budget.go": header("budget") + `
func Short(parent context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(parent, 1e9)
}
`,
	"app/break.go": header("app") + `
func Consume(ctx context.Context, jobs <-chan func()) {
	for {
		select {
		case <-ctx.Done():
			break
		case job := <-jobs:
			job()
		}
	}
}
`,
	"app/send.go": header("app") + `
func Ping(ctx context.Context, probe func(context.Context) error) error {
	done := make(chan error)
	go func() { done <- probe(ctx) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
`,
	"app/wrapper.go": edit(
		edit(leaky("app"), `import "context"`, `import ("context"; "example.com/m/budget")`),
		"context.WithTimeout(parent, 1e9)", "budget.Short(parent)"),
}

func (p *project) breaks(rules []string, args ...string) {
	p.Helper()
	var got []string
	for _, f := range p.findings(args...) {
		got = append(got, f.Rule)
	}
	if !slices.Equal(got, rules) {
		p.Errorf("%q: the findings are of %q, want %q", args, got, rules)
	}
}

func TestSeveralRules(t *testing.T) {
	p := newProject(t, textbook)
	p.breaks([]string{"ignoreddone", "stucksend", "uncancelled"}, "./app")
	p.breaks([]string{"ignoreddone", "uncancelled"}, "-enable", "uncancelled,ignoreddone")
	p.breaks([]string{"stucksend"}, "-disable", "uncancelled,ignoreddone")
	p.vet("./app").vetReports(findingsIn(p.lint().stdout)...)
	p.sarif(1)
	p.lint("-fix").exits(0)
	p.lint().reports()
}

func TestFactsComeFromAnotherModule(t *testing.T) {
	wrapper := textbook["budget/budget.go"]
	p := newProject(t, files{
		"go.mod":        goMod + "require example.com/m/budget v1.0.0\nreplace example.com/m/budget => ./dep\n",
		"a.go":          textbook["app/wrapper.go"],
		"dep/go.mod":    "module example.com/m/budget\n",
		"dep/budget.go": wrapper + leakyFunc("NotOurs"),
	})
	p.lint("./...").reports("a.go:6 uncancelled")
	p.vet().vetReports("a.go:6 uncancelled")

	p.write(files{"dep/budget.go": edit(wrapper, "context.WithTimeout(parent, 1e9)", "parent, func() {}")})
	p.lint("./...").reports()
}

func TestExample(t *testing.T) {
	checkout(t).breaks([]string{"lostdeadline", "earlyrelease"}, "-C", "example")
}
