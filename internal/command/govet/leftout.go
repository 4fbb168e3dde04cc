package govet

import (
	"bufio"
	"context"
	"go/build/constraint"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/cancellint/cancellint/internal/finding/source"
)

// noteCgoFiles names the files that were left out only because cgo is off, which
// it also is, unasked, where there is no C compiler. Listing them needs none.
func (j *job) noteCgoFiles(ctx context.Context) {
	if j.CGO_ENABLED != "0" {
		return
	}
	withCgo := *j.goCommand
	withCgo.env = append(slices.Clip(j.env), "CGO_ENABLED=1")
	found, _, err := withCgo.find(ctx, j.patterns)
	if err != nil {
		j.failHere(err)
	}
	analysed := map[string]bool{}
	for _, p := range j.listed {
		for _, name := range p.files() {
			analysed[p.resolve(name)] = true
		}
	}
	var left []string
	for _, p := range found {
		for _, name := range p.files() {
			switch file := p.resolve(name); {
			case analysed[file], j.Excluded(file):
			case j.Tests || !strings.HasSuffix(name, "_test.go"):
				left = append(left, j.short(file))
			}
		}
	}
	if left != nil {
		j.Note("cgo is off, which leaves out %s; to analyse all, set CGO_ENABLED=1", someOf(left))
	}
}

// noteUnknownTags names the words of -tags that change nothing, as a mistyped one does.
// It looks in the cheapest places first.
func (r *run) noteUnknownTags(ctx context.Context, jobs []*job) {
	if r.Tags == "" || len(jobs) == 0 {
		return
	}
	own, imported := tagSet{}, tagSet{}
	unknown := func() []string {
		return slices.DeleteFunc(strings.Split(r.Tags, ","), func(tag string) bool { return own[tag] || imported[tag] })
	}
	for _, j := range jobs {
		for _, p := range j.listed {
			own.addDir(p.Dir)
		}
	}
	for _, j := range jobs {
		if len(unknown()) == 0 {
			return
		}
		args := append([]string{"-e", "-deps", "-test", "-json=Dir", "--"}, j.patterns...)
		if _, err := stream(ctx, j.goCommand, "list", args, func(p pkg) { imported.addDir(p.Dir) }); err != nil {
			return // without the imports, nothing can be said
		}
	}
	if len(unknown()) == 0 {
		return
	}
	// A package whose files are all left out is in no list.
	r.walk(r.top, jobs[0].settings, func(file, _ string) { own.addFile(file) })
	for _, tag := range unknown() {
		r.Note("-tags has %q, which no //go:build line of these packages or their imports mentions%s", tag, own.suggest(tag))
	}
}

// A tagSet holds the words of build constraints.
type tagSet map[string]bool

func (s tagSet) addDir(dir string) {
	entries, _ := os.ReadDir(dir) // the go command tells of what cannot be read
	for _, e := range entries {
		s.addFile(filepath.Join(dir, e.Name()))
	}
}

func (s tagSet) addFile(name string) {
	if !slices.Contains([]string{".go", ".s", ".c"}, filepath.Ext(name)) {
		return
	}
	file, err := os.Open(name)
	if err != nil {
		return
	}
	defer file.Close()
	for lines := bufio.NewScanner(file); lines.Scan(); {
		line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), source.BOM))
		if strings.HasPrefix(line, "package ") {
			return
		}
		if expr, err := constraint.Parse(line); err == nil {
			expr.Eval(func(tag string) bool { // which is called for every tag
				s[tag] = true
				return true
			})
		}
	}
}

func (s tagSet) suggest(tag string) string {
	for _, known := range slices.Sorted(maps.Keys(s)) {
		if levenshtein.ComputeDistance(strings.ToLower(tag), strings.ToLower(known)) <= 2 {
			return "; the nearest is " + known
		}
	}
	return ""
}
