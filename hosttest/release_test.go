package hosttest

import (
	"archive/zip"
	"io"
	"path/filepath"
	"strings"
	"testing"
)

// fakeRelease returns the files with which a module proxy serves a gopls that is just enough for our main package.
func fakeRelease(t *testing.T, version, goVersion, field string) map[string]string {
	const module = "golang.org/x/tools/gopls"
	goMod := "module " + module + "\n\ngo " + goVersion + "\n"
	var archive strings.Builder
	w := zip.NewWriter(&archive)
	for name, text := range map[string]string{
		"go.mod":                goMod,
		"internal/version/v.go": "package version; var VersionOverride string",
		"internal/cmd/c.go":     `package cmd; import ("fmt"; "` + module + `/internal/version"); func Main() { fmt.Println(version.VersionOverride) }`,
		"internal/settings/s.go": `package settings; import "golang.org/x/tools/go/analysis"; var AllAnalyzers []*Analyzer; ` +
			"type Analyzer struct{ " + field + " *analysis.Analyzer }",
	} {
		file, err := w.Create(module + "@" + version + "/" + name)
		check(t, err)
		_, err = io.WriteString(file, text)
		check(t, err)
	}
	check(t, w.Close())
	return map[string]string{version + ".zip": archive.String(), version + ".mod": goMod, version + ".info": `{"Version":"` + version + `"}`}
}

func TestGoplsIsTheNewestReleaseThatWorks(t *testing.T) {
	dir, proxy := t.TempDir(), t.TempDir()
	releases := filepath.Join(proxy, "golang.org/x/tools/gopls/@v")
	writeFiles(t, releases, map[string]string{"list": "v0.23.0\nv0.90.0\nv0.91.0\nv0.92.0\nv0.100.0\nv0.101.0-pre.1\n"})
	writeFiles(t, releases, fakeRelease(t, "v0.100.0", "1.99.0", "analyzer"))
	writeFiles(t, releases, fakeRelease(t, "v0.92.0", "1.26.0", "renamed"))
	writeFiles(t, releases, fakeRelease(t, "v0.91.0", "1.26.0", "analyzer"))

	// A module cache of its own keeps the made-up releases out of the real one, which serves the rest.
	run(t, 0, command("..", "go", "mod", "download"))
	downloads := filepath.Join(run(t, 0, command(dir, "go", "env", "GOMODCACHE")), "cache/download")
	build := command(dir, cancellint.path(t), "gopls", "-o", "server")
	build.Env = append(build.Environ(), "GOMODCACHE="+t.TempDir(), "GOFLAGS=-modcacherw", "GOSUMDB=off", "GOTOOLCHAIN=local",
		"GOPROXY="+fileURI(proxy)+","+fileURI(downloads))
	said, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	for _, want := range []string{"passing over gopls v0.100.0", "requires go >= 1.99.0", "passing over gopls v0.92.0", "no longer has the field"} {
		if !strings.Contains(string(said), want) {
			t.Errorf("the build does not say %q:\n%s", want, said)
		}
	}
	if got := run(t, 0, command(dir, filepath.Join(dir, "server"), "version")); got != "v0.91.0+cancellint" {
		t.Errorf("built %s, want v0.91.0+cancellint", got)
	}
}
