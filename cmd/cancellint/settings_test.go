package main

import (
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"
)

func (p *project) settings(text string) *project {
	p.write(files{".cancellint.yml": text})
	return p
}

func TestSettingsDoWhatTheFlagsDo(t *testing.T) {
	const a, tagged = "a.go:6 uncancelled", "t.go:8 uncancelled"
	p := newProject(t, files{"a.go": leaky("m"), "t.go": "//go:build one && two\n\n" + header("m") + leakyFunc("Tagged")})
	p.settings("# nothing yet\n").lint().reports(a)

	p.settings("disable: [uncancelled]\n").lint().reports()
	p.lint("-disable=").reports(a)
	p.lint("-enable", "uncancelled").reports(a)
	p.lint("-settings=false").reports(a)

	p.settings(asOnWindows("Enable: LateWait, hotretry \nexclude:\n")).lint().reports()
	p.settings("tags:\n  - one\n  - two\nfail-on: error\n").lint().exits(0).lists(a, tagged)
	p.lint("-tags=", "-fail-on", "warning").reports(a)

	p.write(files{"a.go": "package m\n", "cmd/main.go": retryCaller, "work/work.go": retryLoop})
	p.settings("strict: yes\n").lint("-enable", "hotretry").reports("work/work.go:6 hotretry")
	p.lint("-enable", "hotretry", "-strict=false").reports()
}

func TestSettingsAreFoundUpToTheTopOfTheRepository(t *testing.T) {
	p := newProject(t, files{"svc/go.mod": goMod, "svc/a.go": leaky("m"), "svc/old/b.go": leaky("old"), "svc/c/c.go": leaky("c"), ".git/HEAD": ""})
	p.lint("-write-baseline", "known", "-exclude", "a.go", "-exclude", "old").exits(0)
	p.settings("exclude: [/svc/old]\nbaseline: known\n")
	p.lint().reports("svc/a.go:6 uncancelled")
	p.lint("-C", "svc").reports("a.go:6 uncancelled")
	p.in("svc").lint("-exclude", "/a.go").reports("old/b.go:6 uncancelled")
	p.in("svc").lint("-write-baseline", "all").exits(0).says("wrote 2 findings")

	elsewhere := &project{T: t, dir: t.TempDir()}
	if os.Symlink(p.path("svc"), elsewhere.path("link")) == nil {
		elsewhere.in("link").lint().reports("a.go:6 uncancelled")
	}

	p.write(files{"svc/.git": ""})
	p.in("svc").lint().reports("a.go:6 uncancelled", "c/c.go:6 uncancelled", "old/b.go:6 uncancelled")
	p.in("svc").settings("exclude: c\n").lint().reports("a.go:6 uncancelled", "old/b.go:6 uncancelled")
}

func TestSettingsAboveAProjectAreNotRead(t *testing.T) {
	p := newProjectIn(t, t.TempDir()+"/project", files{"a/a.go": leaky("a"), "../.cancellint.yml": "disable: uncancelled\n"})
	p.in("a").lint().reports("a.go:6 uncancelled")
	p.settings("disable: uncancelled\n").in("a").lint().reports()
}

func TestBadSettings(t *testing.T) {
	p := newProject(t, nil)
	for text, want := range map[string]string{
		"strict: true\nfail_on: error":             `line 2: unknown key "fail_on" (the nearest is fail-on)`,
		"disable:\n  - latewait\n  - uncanceled\n": `line 3: disable: unknown rule "uncanceled" (the nearest is uncancelled)`,
		"fail-on: fatal":                           "line 1: fail-on: the levels are",
		"strict: maybe":                            `line 1: strict: want true or false, not "maybe"`,
		"tags: a\n---\nTags: b":                    "line 3: tags is already set on line 1",
		"baseline: [a, b]":                         "line 1: baseline: want a plain value",
		"exclude: a, b":                            "give several as a list",
		"exclude:\n  - *_mock.go":                  "needs quotes",
		"exclude:\n  - !keep\n":                    "cannot be negated",
		"exclude: ['[a']":                          "not a valid glob",
		"- strict":                                 "line 1: want keys",
		"strict: true\n\ttags: a":                  "line 2",
	} {
		p.settings(text).lint().exits(2).says(".cancellint.yml: ", want)
	}
	p.settings("disable: nonesuch").lint("-disable", "latewait").exits(2).says("unknown rule")
	p.move(".cancellint.yml", ".cancellint.yaml")
	p.lint().exits(2).says("rename it to .cancellint.yml")
}

func TestDeadlinesTakesTagsFromSettings(t *testing.T) {
	p := newProject(t, files{"a.go": "package m\n", "broken.go": "//go:build more\n\npackage m\n\nvar _ = missing\n"})
	p.settings("baseline: absent\nstrict: true\n").lint("deadlines").exits(0)
	p.settings("tags: more\n").lint("deadlines").exits(2).says("undefined: missing")
}

func TestSchemaAgreesWithTheCommand(t *testing.T) {
	p := newProject(t, files{"a.go": "//go:build integration\n\npackage m\n", "b.go": "package m\n"})
	p.lint("-write-baseline", ".cancellint-baseline").exits(0)
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(p.lint("schema").exits(0).stdout))
	p.must(err)
	compiler := jsonschema.NewCompiler()
	p.must(compiler.AddResource("schema.json", document))
	schema, err := compiler.Compile("schema.json")
	p.must(err)
	for text, valid := range map[string]bool{
		checkout(t).block("docs/command.md", "The settings file"): true,
		"disable: latewait, hotretry":                             true,
		"disable: [latewit]":                                      false,
		"enable: latewit":                                         false,
		checkout(t).block("docs/models.md", "Your own libraries"): true,
		"models: {slwo: [a.B]}":                                   false,
		"models: {slow: [Charge]}":                                false,
		"models: [a.B]":                                           false,
		"stric: true":                                             false,
		"fail-on: 1":                                              false,
	} {
		var value any
		p.must(yaml.Unmarshal([]byte(text), &value))
		if err := schema.Validate(value); (err == nil) != valid {
			t.Errorf("the schema's answer to %q is %v", text, err)
		}
		if r := p.settings(text).lint(); (r.status == 0) != valid {
			r.errorf("the command disagrees with the schema on %q", text)
		}
	}
}
