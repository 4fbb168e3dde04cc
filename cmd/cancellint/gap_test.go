package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
)

// buildWithFaults returns the command with testdata/faults.go in it.
func buildWithFaults(t *testing.T) string {
	p := &project{T: t, dir: t.TempDir()}
	overlay, err := json.Marshal(map[string]files{"Replace": {"../../passes/faults.go": "testdata/faults.go"}})
	p.must(err)
	p.write(files{"overlay.json": string(overlay)})
	faulty, err := build(p.dir, "-overlay", p.path("overlay.json"))
	p.must(err)
	return faulty
}

func TestRareOutcomes(t *testing.T) {
	faulty := buildWithFaults(t)

	t.Run("skipped function", func(t *testing.T) {
		p := newProject(t, files{"a.go": leaky("m") + "\n//cancellint:ignore latewait not idle, for all we know\nfunc Huge() {}\n"})
		p.run(faulty).exits(1).says("a.go:11: skipped Huge").lists("a.go:6 uncancelled")
		p.run(faulty, "-disable", "uncancelled").exits(0).says("skipped Huge")
		p.run(faulty, "-exclude", "a.go").reports()
	})

	t.Run("crash", func(t *testing.T) {
		p := newProject(t, files{"a/a.go": leaky("a") + "\nfunc Crash() {}\n", "b/b.go": importing(sound("b"), "example.com/m/a")})
		for range 2 { // the second time from the cache
			p.run(faulty).exits(2).lists("a/a.go:6 uncancelled").
				says(filepath.FromSlash("a/a.go:10: crashed in Crash"), "/issues", p.run(faulty, "version").stdout, "the value\nthe stack")
		}
		p.run(faulty, "./b").exits(2).says("crashed in Crash")
		p.run(faulty, "-write-baseline", "known").exits(2).says("not written")
		p.run("go", "vet", "-vettool="+faulty, "./a").vetReports("a/a.go:10 crash", "a/a.go:6 uncancelled")

		p.write(files{"b/crash.go": "package b\n\nfunc Crash() {}\n"})
		if r := p.run(faulty); strings.Count(r.stderr, "crashed in") != 2 || strings.Count(r.stderr, "the stack") != 1 {
			r.errorf("want two crashes named, and one stack")
		}
	})

	t.Run("dependency", func(t *testing.T) {
		p := newProject(t, files{
			"go.mod":     goMod + "require example.com/dep v1.0.0\nreplace example.com/dep => ./dep\n",
			"a.go":       importing(sound("m"), "example.com/dep"),
			"dep/go.mod": "module example.com/dep\n",
			"dep/dep.go": "package dep\n\nfunc OnlyForFacts() {}\nfunc Huge() {}\n",
		})
		p.run(faulty).reports()
		p.run("go", "vet", "-vettool="+faulty).vetReports()
		p.run(faulty, "example.com/dep").exits(2).says("the rules ran", "not analysed: example.com/dep")
		p.write(files{"dep/crash.go": "package dep\n\nfunc Crash() {}\n"})
		p.run(faulty).exits(2).says("example.com/dep/crash.go:3: crashed in Crash")
	})

	t.Run("strict", func(t *testing.T) {
		p := newProject(t, files{"a.go": sound("m") + "\nfunc Deliberate() {}\n"})
		p.run(faulty).reports()
		p.run(faulty, "-strict").reports("a.go:11 hotretry")
		p.run("go", "vet", "-vettool="+faulty).vetReports()
		p.run("go", "vet", "-vettool="+faulty, "-strict").vetReports("a.go:11 hotretry")
	})
}
