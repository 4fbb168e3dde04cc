package hosttest

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestCommandReportsTheShopsFindings(t *testing.T) {
	checkWanted(t, commandFindings(t, cancellint.path(t), newShop(t)), everyRule)
}

func TestHostsReportTheSameFindings(t *testing.T) {
	// The manual's wrong programs bring in every rule.
	dir := newShop(t)
	check(t, os.CopyFS(filepath.Join(dir, "wrong"), os.DirFS("../internal/manual/testdata/wrong")))
	want := commandFindings(t, cancellint.path(t), dir)

	for host, findings := range map[string]func(t *testing.T, dir string) []finding{
		"go vet": vetFindings,
		"golangci-lint": func(t *testing.T, dir string) []finding {
			return withoutSteps(golangciIssues(t, dir, exampleConfig(t)))
		},
		"gopls": func(t *testing.T, dir string) []finding {
			return goplsFindings(t, gopls.path(t), dir)
		},
	} {
		t.Run(host, func(t *testing.T) {
			if got := findings(t, dir); !slices.Equal(got, want) {
				t.Errorf("%s reports\n\t%v\nand the command\n\t%v", host, got, want)
			}
		})
	}
}

func commandFindings(t *testing.T, program, dir string) []finding {
	return parseFindings(run(t, 1, command(dir, program, "./...")))
}

func vetFindings(t *testing.T, dir string) []finding {
	text, err := command(dir, "go", "vet", "-vettool="+cancellint.path(t), "./...").CombinedOutput()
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
