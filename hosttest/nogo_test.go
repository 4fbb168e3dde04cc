package hosttest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const rulesGo = "github.com/bazelbuild/rules_go@v0.65.0"

// blocks returns the blocks of code in a language on one of the manual's pages.
func blocks(t *testing.T, page, language string) (found []string) {
	text, err := os.ReadFile(filepath.Join("../docs", page))
	check(t, err)
	for _, m := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```").FindAllSubmatch(text, -1) {
		found = append(found, string(m[1]))
	}
	return found
}

// buildNogo does what the nogo rule does: it has rules_go's generator list the analyzer, and compiles that with the driver.
func buildNogo(t *testing.T, config string) string {
	dir := t.TempDir()
	var module struct{ Dir string }
	check(t, json.Unmarshal([]byte(run(t, 0, command(dir, "go", "mod", "download", "-json", rulesGo))), &module))
	checkout, err := filepath.Abs("..")
	check(t, err)
	files := map[string]string{
		// The path lets the driver import an internal package of x/tools.
		"go.mod": "module golang.org/x/tools/nogo\n\ngo 1.26.0\n\nrequire github.com/aymanbagabas/go-udiff v0.4.1\n" +
			fmt.Sprintf("require github.com/cancellint/cancellint v0.0.0\n\nreplace github.com/cancellint/cancellint => %q\n", checkout),
		"config.json":      config,
		"generate/main.go": "package main\n\nimport \"os\"\n\nfunc main() {\n\tif err := genNogoMain(os.Args[1:]); err != nil {\n\t\tpanic(err)\n\t}\n}\n",
	}
	for _, name := range strings.Fields(`generate/generate_nogo_main generate/flags constants env flags nolint nogo_fix nogo_main
		nogo_version nogo_goversions_go118 nogo_goversions_go121 nogo_goversions_go122`) {
		source, err := os.ReadFile(filepath.Join(module.Dir, "go/tools/builders", filepath.Base(name)+".go"))
		check(t, err)
		files[name+".go"] = string(source)
	}
	writeFiles(t, dir, files)
	run(t, 0, command(dir, "go", "run", "-mod=mod", "./generate",
		"-output=analyzers.go", "-config=config.json", "-analyzer_importpath=github.com/cancellint/cancellint/nogo"))
	run(t, 0, command(dir, "go", "build", "-mod=mod", "-o", "driver", "."))
	return filepath.Join(dir, "driver")
}

func writeFiles(t *testing.T, dir string, files map[string]string) {
	for name, content := range files {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
}

// runNogo runs the driver as Bazel does: on each package after its imports, with their facts, and with relative file names.
func runNogo(t *testing.T, driver, dir string) string {
	work := t.TempDir()
	writeFiles(t, work, map[string]string{
		"importcfg": run(t, 0, command(dir, "go", "list", "-deps", "-export", "-f", "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}", "./...")),
	})
	var facts []string
	var log strings.Builder
	for packages := json.NewDecoder(strings.NewReader(run(t, 0, command(dir, "go", "list", "-deps", "-json", "./...")))); packages.More(); {
		var p struct {
			ImportPath, Dir string
			GoFiles         []string
			Standard        bool
		}
		if check(t, packages.Decode(&p)); p.Standard {
			continue
		}
		out := filepath.Join(work, fmt.Sprint(len(facts)))
		args := slices.Concat(facts, []string{"-importcfg=" + filepath.Join(work, "importcfg"), "-go_version=1.26.0", "-p=" + p.ImportPath, "-x=" + out})
		for _, name := range p.GoFiles {
			file, err := filepath.Rel(dir, filepath.Join(p.Dir, name))
			check(t, err)
			args = append(args, file)
		}
		text, err := command(dir, driver, args...).CombinedOutput()
		if err != nil && !strings.Contains(string(text), "errors found by nogo") {
			t.Fatalf("%s: %v\n%s", p.ImportPath, err, text)
		}
		log.Write(text)
		facts = append(facts, "-fact="+p.ImportPath+"="+out)
	}
	return log.String()
}

func TestNogoReportsWhatTheCommandDoes(t *testing.T) {
	dir := newShop(t)
	want := commandFindings(t, cancellint.path(t), dir, "-test=false")
	log := runNogo(t, buildNogo(t, "{}"), dir)
	checkSame(t, "nogo", withoutSteps(parseFindings(log)), want)
	if !strings.Contains(log, "see cancellint explain uncancelled") {
		t.Errorf("the findings do not say where to read more:\n%s", log)
	}

	want = commandFindings(t, cancellint.path(t), dir, "-test=false", "-strict", "-disable", "uncancelled,hotretry")
	config := strings.NewReplacer(`"false"`, `"true"`, `"hotretry"`, `"Uncancelled, hotretry"`).Replace(blocks(t, "bazel.md", "json")[0])
	checkSame(t, "nogo", withoutSteps(parseFindings(runNogo(t, buildNogo(t, config), dir))), want)
}
