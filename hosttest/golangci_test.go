package hosttest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestGolangciPutsStepsInTheMessage(t *testing.T) {
	issues := golangciIssues(t, newShop(t), exampleConfig(t))
	checkWanted(t, withoutSteps(issues), everyRule)
	i := slices.IndexFunc(issues, func(f finding) bool { return f.file == "orders/place.go" })
	if i < 0 || !strings.Contains(issues[i].message, "(uncancelled); place.go:") {
		t.Errorf("no issue in orders/place.go has a step: %v", issues)
	}
}

// On the second run, golangci-lint takes the facts of package budget from its cache.
func TestGolangciAfterAnEdit(t *testing.T) {
	dir := newShop(t)
	golangciIssues(t, dir, exampleConfig(t))
	check(t, os.WriteFile(filepath.Join(dir, "orders/new.go"), []byte("package orders\n"), 0o666))
	checkWanted(t, withoutSteps(golangciIssues(t, dir, exampleConfig(t))), everyRule)
}

func TestGolangciFix(t *testing.T) {
	dir := newShop(t)
	run(t, 0, golangciRun(t, dir, exampleConfig(t), "--fix", "--issues-exit-code=0"))

	fixed, err := os.ReadFile(filepath.Join(dir, "orders/place.go"))
	check(t, err)
	if !strings.Contains(string(fixed), "defer cancel()") {
		t.Errorf("--fix deferred no cancel:\n%s", fixed)
	}
	checkWanted(t, commandFindings(t, cancellint.path(t), dir), allBut("uncancelled"))
	if unformatted := run(t, 0, command(dir, "gofmt", "-l", ".")); unformatted != "" {
		t.Errorf("--fix left unformatted: %s", unformatted)
	}
}

func TestNolintlintKnowsWhichCommentsAreUsed(t *testing.T) {
	config := strings.Replace(exampleConfig(t), "- cancellint\n", "- cancellint\n    - nolintlint\n", 1)
	unused := slices.DeleteFunc(golangciIssues(t, newShop(t), config), func(f finding) bool {
		return !strings.HasSuffix(f.message, "(nolintlint)")
	})
	if len(unused) != 1 || unused[0].file != "orders/mistakes.go" {
		t.Errorf("nolintlint reports %v, want only the comment in orders/mistakes.go", unused)
	}
}

func TestGolangciSwitchesRules(t *testing.T) {
	for _, test := range []struct {
		old, new string
		on       func(rule string) bool
	}{
		{"enable: []", `enable: [" LateWait "]`, func(rule string) bool { return rule == "latewait" || rule == "directive" }},
		{"disable: []", "disable: [Uncancelled]", allBut("uncancelled")},
	} {
		t.Run(test.new, func(t *testing.T) {
			config := strings.Replace(exampleConfig(t), test.old, test.new, 1)
			checkWanted(t, withoutSteps(golangciIssues(t, newShop(t), config)), test.on)
		})
	}
}

func TestGolangciRefusesBadSettings(t *testing.T) {
	for _, test := range []struct{ old, new, want string }{
		{"strict: false", "strikt: false", `unknown field "strikt"`},
		{"enable: []", "enable: [latewiat]", `unknown rule "latewiat"`},
		{"disable: []", "disable: [latewiat]", `unknown rule "latewiat"`},
		{"models: {}", "models: {slwo: []}", "the nearest is slow"},
		{"enable: []", "enable: latewait", "each a list of rules"},
		{"disable: []", "disable: [" + strings.Join(analyzerNames(), ",") + "]", "no rule on"},
	} {
		config := strings.Replace(exampleConfig(t), test.old, test.new, 1)
		_, err := output(golangciRun(t, newShop(t), config))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %q, got %v, want an error with %s", test.new, err, test.want)
		}
	}
}

// The program in _cmd/golangci-lint stands in for what .custom-gcl.yml describes.
func TestCustomConfigDescribesTheTestedProgram(t *testing.T) {
	config, err := os.ReadFile("../.custom-gcl.yml")
	check(t, err)
	for key, query := range map[string][]string{
		"version": {"-m", "-f={{.Version}}", "github.com/golangci/golangci-lint/v2"},
		"module":  {"-f={{.Module.Path}}", "../golangci"},
		"import":  {"../golangci"},
	} {
		want := key + ": " + run(t, 0, command(".", "go", append([]string{"list"}, query...)...), "GOWORK=auto") + "\n"
		if !strings.Contains(string(config), want) {
			t.Errorf(".custom-gcl.yml lacks %q", want)
		}
	}
}

func exampleConfig(t *testing.T) string {
	config, err := os.ReadFile("../.golangci.example.yml")
	check(t, err)
	return string(config)
}

// golangciRun gives the module in dir a configuration, and returns the command that lints it.
func golangciRun(t *testing.T, dir, config string, flags ...string) *exec.Cmd {
	check(t, os.WriteFile(filepath.Join(dir, ".golangci.yml"), []byte(config), 0o666))
	return command(dir, golangciLint.path(t), append([]string{"run", "--allow-parallel-runners"}, flags...)...)
}

func golangciIssues(t *testing.T, dir, config string) []finding {
	text := run(t, 0, golangciRun(t, dir, config, "--issues-exit-code=0"))
	return parseFindings(text)
}

// issueTail is what follows a finding's message in an issue: its steps and the linter's name.
var issueTail = regexp.MustCompile(`(; (\S+\.go:\d+|help): .*)? \(cancellint\)$`)

func withoutSteps(issues []finding) []finding {
	found := slices.Clone(issues)
	for i := range found {
		found[i].message = issueTail.ReplaceAllString(found[i].message, "")
	}
	return found
}
