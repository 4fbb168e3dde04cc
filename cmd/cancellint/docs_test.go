package main

import (
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

func checkout(t *testing.T) *project { return &project{T: t, dir: "../.."} }

// block returns the first block of code that follows a heading.
func (p *project) block(page, heading string) string {
	p.Helper()
	m := regexp.MustCompile("(?ms)^#+ " + heading + "$.*?^```\\w*\n(.*?)^```").FindStringSubmatch(p.read(page))
	if m == nil {
		p.Fatalf("%s has no code under %q", page, heading)
	}
	return m[1]
}

// typed runs a line as a user types it.
func (p *project) typed(line string) *result {
	p.Helper()
	line, _, _ = strings.Cut(line, "#")
	args, ok := strings.CutPrefix(line, "cancellint ")
	if !ok {
		p.Fatalf("%q does not run cancellint", line)
	}
	return p.lint(strings.Fields(args)...)
}

// adopter returns a project that has followed the first steps of the guide, and then gained a finding.
func adopter(t *testing.T) *project {
	p := newProject(t, files{"old.go": leaky("m") + "\n//cancellint:ignore\n"})
	var last *result
	for line := range strings.Lines(checkout(t).block("docs/adopting.md", "Adopting cancellint")) {
		last = p.typed(line)
	}
	last.reports()
	p.write(files{"new.go": header("m") + leakyFunc("New")})
	return p
}

func TestPreCommitHook(t *testing.T) {
	type hook struct {
		ID, Entry     string
		Args          []string
		PassFilenames *bool `yaml:"pass_filenames"`
	}
	var offered []hook
	var config struct{ Repos []struct{ Hooks []hook } }
	p := adopter(t)
	p.must(yaml.Unmarshal([]byte(checkout(t).read(".pre-commit-hooks.yaml")), &offered))
	p.must(yaml.Unmarshal([]byte(checkout(t).block("docs/adopting.md", "pre-commit")), &config))
	defined, used := offered[0], config.Repos[0].Hooks[0]
	if used.ID != defined.ID || defined.PassFilenames == nil || *defined.PassFilenames {
		t.Fatalf("the docs use %+v, and the repository defines %+v", used, defined)
	}
	p.typed(defined.Entry + " " + strings.Join(used.Args, " ")).reports("new.go:6 uncancelled")
}

func TestTheManualShowsRealOutput(t *testing.T) {
	p := checkout(t)
	for _, page := range []string{"README.md", "docs/deadlines.md"} {
		shown := regexp.MustCompile("(?ms)^```text\n\\$ (cancellint .*?)\n(.*?)^```").FindAllStringSubmatch(p.read(page), -1)
		for _, m := range shown {
			if r := p.typed(m[1]); r.stdout != m[2] {
				r.errorf("%s shows\n%s", page, m[2])
			}
		}
		if shown == nil {
			t.Errorf("%s shows no output", page)
		}
	}
}

func TestReadmeTurnsItOnAsTheGuideDoes(t *testing.T) {
	p := checkout(t)
	if !strings.Contains(p.read("README.md"), p.block("docs/adopting.md", "Adopting cancellint")) {
		t.Error("README.md lacks the first commands of docs/adopting.md")
	}
}

func TestEveryFlagIsInTheManual(t *testing.T) {
	p := checkout(t)
	flags := regexp.MustCompile(`(?m)^  (-\S+( [A-Z]+)?)  `).FindAllStringSubmatch(p.lint("-h").stdout, -1)
	page := p.read("docs/command.md")
	for _, m := range flags {
		if !strings.Contains(page, "| `"+m[1]+"` |") {
			t.Errorf("docs/command.md has no row for %s", m[1])
		}
	}
	if flags == nil {
		t.Error("-h lists no flags")
	}
}
