package hosttest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestCommandReportsTheShopsFindings(t *testing.T) {
	checkWanted(t, commandFindings(t, cancellint.path(t), newShop(t)), everyRule)
}

func TestHostsReportTheSameFindings(t *testing.T) {
	dir := newShop(t)
	for _, rule := range analyzerNames() {
		check(t, os.CopyFS(filepath.Join(dir, "wrong"+rule), os.DirFS("../passes/"+rule+"/testdata/wrong")))
	}
	want := commandFindings(t, cancellint.path(t), dir)
	for _, rule := range analyzerNames() {
		if !slices.ContainsFunc(want, func(f finding) bool { return strings.HasSuffix(f.message, "("+rule+")") }) {
			t.Errorf("the manual's wrong programs bring in no finding of %s", rule)
		}
	}

	checkSame(t, "go vet", raisedAsIn(want, vetFindings(t, dir)), want)
	checkSame(t, "golangci-lint", raisedAsIn(want, withoutSteps(golangciIssues(t, dir, exampleConfig(t)))), want)
	checkSame(t, "gopls", raisedAsIn(want, goplsFindings(t, gopls.path(t), dir)), want)
}

// raisedAsIn makes errors of the warnings that the command has as errors. Only it has the link, which can find more evidence.
func raisedAsIn(linked, findings []finding) []finding {
	for i, raised := range findings {
		raised.message = strings.Replace(raised.message, "warning: ", "error: ", 1)
		if slices.Contains(linked, raised) {
			findings[i] = raised
		}
	}
	return findings
}

// gopls has no strict mode.
func TestHostsReportTheSameStrictFindings(t *testing.T) {
	dir := newShop(t)
	want := commandFindings(t, cancellint.path(t), dir, "-strict")
	if !slices.ContainsFunc(want, func(f finding) bool { return f.file == "orders/track.go" }) {
		t.Fatalf("-strict finds nothing in orders/track.go: %v", want)
	}

	checkSame(t, "go vet", vetFindings(t, dir, "-strict"), want)
	config := strings.Replace(exampleConfig(t), "strict: false", "strict: true", 1)
	checkSame(t, "golangci-lint", withoutSteps(golangciIssues(t, dir, config)), want)
}

func checkSame(t *testing.T, host string, got, want []finding) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s reports\n\t%v\nand the command\n\t%v", host, got, want)
	}
}

func commandFindings(t *testing.T, program, dir string, flags ...string) []finding {
	return parseFindings(run(t, 1, command(dir, program, append(flags, "./...")...)))
}

func vetFindings(t *testing.T, dir string, flags ...string) []finding {
	args := slices.Concat([]string{"vet", "-vettool=" + cancellint.path(t)}, flags, []string{"./..."})
	text, err := command(dir, "go", args...).CombinedOutput()
	if err == nil {
		t.Errorf("go vet exited 0:\n%s", text)
	}
	return parseFindings(string(text))
}

func goplsFindings(t *testing.T, server, dir string) []finding {
	e := startEditor(t, server, dir, nil)
	var found []finding
	for _, file := range goFiles(t, os.DirFS(dir)) {
		path := filepath.Join(dir, file)
		e.open(path)
		for _, d := range e.findings(path) {
			found = append(found, finding{file, d.Range.Start.Line + 1, d.Range.Start.Character + 1, d.Message})
		}
	}
	return sorted(found)
}
