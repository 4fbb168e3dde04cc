package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestEnableAndDisable(t *testing.T) {
	p := newProject(t, files{"a.go": leaky("m")})
	p.lint("-enable", " LateWait, Uncancelled,").reports("a.go:6 uncancelled")
	p.lint("-enable", "uncancelled", "-enable", "latewait").reports("a.go:6 uncancelled")
	p.lint("-enable", "latewait").reports()
	p.lint("-disable", "uncancelled").reports()
	p.lint("-disable", "latewait").reports("a.go:6 uncancelled")

	p.vet("-uncancelled").vetReports("a.go:6 uncancelled")
	p.vet("-uncancelled=false").vetReports()
}

func TestExclude(t *testing.T) {
	p := newProject(t, files{"a.go": leaky("m"), "old/b.go": leaky("old"), "x/old/c_mock.go": leaky("old")})
	const a, b, c = "a.go:6 uncancelled", "old/b.go:6 uncancelled", "x/old/c_mock.go:6 uncancelled"
	for glob, want := range map[string][]string{
		"old":          {a},
		" old/ ":       {a},
		"./old":        {a, c},
		"/old":         {a, c},
		"old/...":      {a, c},
		"old/*.go":     {a, c},
		"x/**":         {a, b},
		"*_mock.go":    {a, b},
		"{a,b}.go":     {c},
		"ol":           {a, b, c},
		p.path("old"):  {a, c},
		p.path("*.go"): {b, c},
	} {
		p.lint("-exclude", glob).reports(want...)
	}
	p.lint("-exclude", "a.go", "-exclude", "old").reports()
	p.lint("-exclude", "a.go,old").exits(1).says("repeat the flag").lists(a, b, c)
}

func TestLeadingSlashIsTheTopOfTheProject(t *testing.T) {
	p := newProject(t, files{"a.go": leaky("m"), "old/b.go": leaky("old")})
	const a, b = "a.go:6 uncancelled", "old/b.go:6 uncancelled"
	for _, glob := range []string{filepath.Dir(p.dir), p.dir, p.dir + "/**", p.dir + "/...", "/*/*/*", "/**/" + filepath.Base(p.dir)} {
		p.lint("-exclude", glob).reports(a, b)
	}
	if namesake, ok := strings.CutPrefix(p.path("old/c.go"), "/"); ok {
		p.write(files{namesake: leaky("old")})
		p.lint("-exclude", p.path("old")).reports(a, b)
	}
}
