package main

import (
	"bytes"
	"crypto/rand"
	"debug/buildinfo"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/cache"
	"golang.org/x/mod/semver"
)

func TestResultIgnoresWhatTheCacheHasSeen(t *testing.T) {
	const a, b = "a/a.go:6 uncancelled", "b/b.go:6 uncancelled"
	fresh := func() *project {
		return newProject(t, files{"a/a.go": importing(leaky("a"), "example.com/m/b"), "b/b.go": unseen(leaky("b"))})
	}
	p := fresh()
	p.vet("./a").vetReports(a, b)
	p.vet("./...").vetReports(a, b)
	p.lint("./a").reports(a)
	p.lint().reports(a, b)

	p = fresh()
	p.lint().reports(a, b)
	p.lint("./a").reports(a)
	p.vet("./...").vetReports(a, b)
}

func TestResultIgnoresHowTheCacheHasSeenATestedPackage(t *testing.T) {
	const a, b = "a/a.go:6 uncancelled", "b/b.go:6 uncancelled"
	for _, flags := range [][]string{{}, {"-test=false"}, {"-tags", "untested"}} {
		p := newProject(t, files{
			"a/a.go":      importing(leaky("a"), "example.com/m/b"),
			"b/b.go":      unseen(leaky("b")),
			"b/b_test.go": "//go:build !untested\n\npackage b\n",
		})
		p.lint("./a").reports(a)
		p.lint(append(flags, "./a")...).reports(a)
		p.lint(flags...).reports(a, b)
	}
}

// analyses reports whether a run that traces the go command started the tool on any package.
func (p *project) analyses(flags string, args ...string) (*result, bool) {
	p.Helper()
	r := p.with("GOFLAGS=-x " + flags).lint(args...)
	return r, strings.Contains(r.stderr, "vet.cfg")
}

func TestRerunAnalysesNothing(t *testing.T) {
	p := newProject(t, files{"a.go": unseen(leaky("m"))})
	if r, analysed := p.analyses(""); !analysed {
		r.errorf("want the first run to analyse")
	}
	if r, analysed := p.analyses("", "-strict", "-disable", "latewait", "-exclude", "x"); analysed {
		r.errorf("want the second run to analyse nothing")
	}
}

func TestOutputIsTheSameEachTime(t *testing.T) {
	outputs := map[string]bool{}
	for range 3 {
		p := newProject(t, files{"a/a.go": unseen(leaky("a")), "b/b.go": unseen(leaky("b") + leakyFunc("Other"))})
		var all strings.Builder
		for _, format := range []string{"text", "json", "sarif", "github"} {
			all.WriteString(p.lint("-format", format).exits(1).stdout)
		}
		outputs[all.String()] = true
	}
	if len(outputs) != 1 {
		t.Errorf("the outputs differ: %v", outputs)
	}
}

// machine returns a checkout of its own, whose empty cache is backed by a shared one.
// That is the developer's, which spares compiling the standard library on every run.
func machine(t *testing.T, content files) *project {
	p := newProject(t, content)
	server, err := os.Executable()
	p.must(err)
	shared := strings.TrimSpace(p.run("go", "env", "GOCACHE").stdout)
	return p.with("GOCACHE="+t.TempDir(), `GOCACHEPROG="`+server+`"`, cacheServerVariable+"="+shared)
}

func TestSecondMachineAnalysesNothing(t *testing.T) {
	content := files{"a/a.go": importing(sound("a"), "example.com/m/b"), "b/b.go": unseen(leaky("b"))}
	first, analysed := machine(t, content).analyses("-trimpath")
	if !analysed {
		first.errorf("want the first machine to analyse")
	}
	p := machine(t, content)
	second, analysed := p.analyses("-trimpath")
	if analysed {
		second.errorf("want the second machine to analyse nothing")
	}
	second.exits(1).lists("b/b.go:6 uncancelled").prints(first.stdout)
	p.with("GOFLAGS=-trimpath").lint("-fix").exits(0).says("fixed 1 finding in " + filepath.FromSlash("b/b.go"))
}

func TestCacheThatLostTheFindings(t *testing.T) {
	name := "Lost" + rand.Text()
	p := machine(t, files{"a.go": header("m") + leakyFunc(name)})
	p.lint().reports("a.go:6 uncancelled")
	p.with(cacheLossVariable + `="function":"` + name).lint().reports("a.go:6 uncancelled")
}

func TestStandardLibraryIsNotReadForFacts(t *testing.T) {
	if !readsExportData(t) {
		t.Skip("this x/tools reads a package's types to pass them on")
	}
	p := newProject(t, nil)
	goroot := strings.TrimSpace(p.run("go", "env", "GOROOT").stdout)
	config, err := json.Marshal(map[string]any{
		"ImportPath": "context",
		"Dir":        filepath.Join(goroot, "src", "context"),
		"GoFiles":    []string{p.path("absent.go")},
		"VetxOnly":   true,
		"VetxOutput": p.path("facts"),
	})
	p.must(err)
	p.write(files{"vet.cfg": string(config)})
	p.with("GOROOT="+goroot).lint("-json", p.path("vet.cfg")).reports()
	p.holds("facts", "")
}

// readsExportData reports whether the binary's x/tools takes the types of imports from the compiler.
func readsExportData(t *testing.T) bool {
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		t.Fatal(err)
	}
	for _, dep := range info.Deps {
		if dep.Path == "golang.org/x/tools" {
			return semver.Compare(dep.Version, "v0.50.0") < 0
		}
	}
	return false
}

// With the first of these in its environment, the test binary is a GOCACHEPROG.
const (
	cacheServerVariable = "TEST_CACHE_DIR"
	cacheLossVariable   = "TEST_CACHE_LOSES" // entries that hold this text
)

// serveCache speaks the protocol that "go doc cmd/go/internal/cacheprog" describes.
func serveCache(dir string) error {
	store, err := cache.Open(dir)
	if err != nil {
		return err
	}
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	reply := map[string]any{"KnownCommands": []string{"get", "put"}}
	for {
		var request struct {
			ID, BodySize int64
			Command      string
			ActionID     []byte
		}
		if err := errors.Join(out.Encode(reply), in.Decode(&request)); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		id := cache.ActionID(request.ActionID)
		if request.Command == "put" {
			var body []byte
			if request.BodySize > 0 {
				err = in.Decode(&body)
			}
			if err := errors.Join(err, store.PutBytes(id, body)); err != nil {
				return err
			}
		}
		file, entry, err := store.GetFile(id)
		if err == nil && request.Command == "get" {
			err = lose(file)
		}
		reply = map[string]any{"ID": request.ID, "Miss": err != nil, "DiskPath": file, "OutputID": entry.OutputID[:], "Size": entry.Size}
	}
}

func lose(file string) error {
	text := os.Getenv(cacheLossVariable)
	if text == "" {
		return nil
	}
	data, err := os.ReadFile(file)
	if bytes.Contains(data, []byte(text)) {
		return fs.ErrNotExist
	}
	return err
}
