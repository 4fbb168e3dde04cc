package main

import (
	"bytes"
	"encoding/json"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestVetKeepsFindingsOfImports(t *testing.T) {
	const a, b, c = "a/a.go:6 uncancelled", "b/b.go:6 uncancelled", "c/c.go:6 uncancelled"
	p := newProject(t, files{
		"go.mod":        goMod + "require example.com/dep v1.0.0\nreplace example.com/dep => ./dep\n",
		"a/a.go":        importing(leaky("a"), "example.com/m/b"),
		"b/b.go":        unseen(importing(leaky("b"), "example.com/m/c")),
		"b/b_test.go":   "package b\n",
		"c/c.go":        unseen(importing(leaky("c"), "example.com/dep")),
		"c/out_test.go": "package c_test\n",
		"c/off_test.go": "//go:build never\n\npackage c\n",
		"dep/go.mod":    moduleNamed("dep"),
		"dep/dep.go":    leaky("dep"),
	})
	p.vet("./a").vetReports(a, c)
	p.vet("./...").vetReports(a, b, c)
}

func TestVetFixesOnlyWhatIsNamed(t *testing.T) {
	p := newProject(t, files{"a/a.go": importing(leaky("a"), "example.com/m/b"), "b/b.go": leaky("b")})
	p.vet("-fix", "./a").exits(0)
	p.holds("b/b.go", leaky("b"))
	p.vet("-fix", "./...").exits(0)
	p.holds("b/b.go", sound("b"))
}

func TestVetFixKeepsTheStyleOfAFile(t *testing.T) {
	const untidy = "\nvar   spaced = 0X1\n"
	p := newProject(t, files{"windows/p.go": asOnWindows(leaky("p")), "untidy/p.go": leaky("p") + untidy})
	p.vet("-fix", "-uncancelled=false", "./...").exits(0)
	p.vet("-fix", "-diff", "./...").exits(1).prints("+\tdefer cancel()\r\n", "+\tdefer cancel()\n")
	p.holds("windows/p.go", asOnWindows(leaky("p")))
	p.vet("-fix", "-uncancelled", "./...").exits(0)
	p.holds("windows/p.go", asOnWindows(sound("p")))
	p.holds("untidy/p.go", sound("p")+untidy)
}

func TestVetFixMayAddAnImport(t *testing.T) {
	p := newProject(t, files{"a.go": `package m

import (
	"context"
	"net/http"
)

func TimedOut(req *http.Request) bool {
	_, err := http.DefaultClient.Do(req)
	return err == context.DeadlineExceeded
}
`})
	p.vet("-fix").exits(0)
	if got := p.read("a.go"); !strings.Contains(got, "errors.Is(") {
		t.Errorf("not fixed:\n%s", got)
	}
	p.vet().vetReports()
}

func TestToolchainThatDescribesModulesAnew(t *testing.T) {
	p := newProject(t, files{"p0/p.go": unseen(leaky("p"))}).through("module")
	want := []string{"p0/p.go:6 uncancelled"}
	for _, n := range "12345" {
		name := "p" + string(n)
		p.write(files{name + "/p.go": importing(leaky("p"), "example.com/m/p"+string(n-1))})
		want = append(want, name+"/p.go:6 uncancelled")
	}
	for _, n := range []int{5, 4, 3} {
		p.lint("./" + want[n][:2]).reports(want[n])
	}
	p.lint("./...").reports(want...)
	p.vet("./p5").vetReports(want...)
	p.vet("./...").vetReports(want...)
}

func TestToolchainThatIsNewerThanTheBinary(t *testing.T) {
	older, err := build(t.TempDir(), "-ldflags=-X=runtime.buildVersion=go1.25.0")
	p := newProject(t, files{"a.go": leaky("m")})
	p.must(err)
	p.run(older).exits(2).says("built with go1.25.0", "rebuild")
	p.run("go", "vet", "-vettool="+older).exits(1).says("built with go1.25.0", "rebuild")
}

func TestToolchainWithNewerExportData(t *testing.T) {
	if !readsExportData(t) {
		t.Skip("this x/tools reads types from source")
	}
	p := newProject(t, files{"a.go": unseen(leaky("m"))}).through("export data")
	for _, r := range []*result{p.lint().exits(2), p.vet().exits(1)} {
		if r.says("rebuild"); strings.Contains(r.stderr, "goroutine") {
			r.errorf("want no stack")
		}
	}
}

// With this in its environment, the test binary is a -toolexec program that imitates a later go command.
const toolexecVariable = "TEST_TOOLEXEC"

func (p *project) through(change string) *project {
	self, err := os.Executable()
	p.must(err)
	return p.with(toolexecVariable+"="+change, `GOFLAGS="-toolexec='`+self+`'"`)
}

func toolexec(change string, args []string) int {
	if last := args[len(args)-1]; filepath.Base(last) == "vet.cfg" {
		if err := changeConfig(change, last); err != nil {
			log.Fatal(err)
		}
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		log.Fatal(err)
	}
	return cmd.ProcessState.ExitCode()
}

func changeConfig(change, name string) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	var config map[string]any
	if err := json.Unmarshal(data, &config); err != nil {
		return err
	}
	if path, _ := config["ModulePath"].(string); change == "module" && path != "" {
		config["Module"] = map[string]any{"Path": path, "Version": config["ModuleVersion"]}
		delete(config, "ModulePath")
		delete(config, "ModuleVersion")
	}
	if change == "export data" && config["VetxOnly"] == false {
		archives := config["PackageFile"].(map[string]any)
		archive, err := os.ReadFile(archives["context"].(string))
		if err != nil {
			return err
		}
		const start = "\n$$B\nu" // the version follows
		archive[bytes.Index(archive, []byte(start))+len(start)] = 99
		archives["context"] = name + ".a"
		if err := os.WriteFile(name+".a", archive, 0o666); err != nil {
			return err
		}
	}
	if data, err = json.Marshal(config); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o666)
}
