package hosttest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

func readAction(t *testing.T) string {
	action, err := os.ReadFile("../action.yml")
	check(t, err)
	return string(action)
}

// workflows returns those of the manual, with the action in the same repository, where actionlint can check its inputs.
func workflows(t *testing.T) (found []string) {
	for _, block := range blocks(t, "adopting.md", "yaml") {
		if strings.Contains(block, "jobs:") {
			found = append(found, strings.ReplaceAll(block, "YOUR-ORG/cancellint@COMMIT", "./"))
		}
	}
	if found == nil {
		t.Fatal("the manual has no workflow")
	}
	return found
}

func TestWorkflowsPassActionlint(t *testing.T) {
	actionlint := run(t, 0, command(".", "go", "tool", "-n", "actionlint"), "GOWORK=auto")
	lint := func(status int, workflow string) {
		dir := t.TempDir()
		writeFiles(t, dir, map[string]string{".git/HEAD": "", "action.yml": readAction(t), ".github/workflows/a.yml": workflow})
		run(t, status, command(dir, actionlint))
	}
	for _, workflow := range workflows(t) {
		lint(0, workflow)
	}
	lint(1, strings.Replace(workflows(t)[0], "args:", "arguments:", 1))
}

func TestActionScript(t *testing.T) {
	var action struct {
		Runs struct{ Steps []struct{ Run string } }
	}
	var workflow struct {
		Jobs map[string]struct {
			Steps []struct{ With struct{ Args string } }
		}
	}
	check(t, yaml.Unmarshal([]byte(readAction(t)), &action))
	check(t, yaml.Unmarshal([]byte(workflows(t)[0]), &workflow))
	args := strings.Replace(workflow.Jobs["cancellint"].Steps[1].With.Args, "${{ github.event.pull_request.base.sha }}", "HEAD", 1)

	leak := func(name string) string {
		return "package m\n\nimport \"context\"\n\nfunc " + name + "(parent context.Context) error {\n\tctx, _ := context.WithCancel(parent)\n\treturn ctx.Err()\n}\n"
	}
	// The action lies under the user's go.work, which does not list it.
	dir, temp := t.TempDir(), t.TempDir()
	writeFiles(t, dir, map[string]string{
		"go.mod": "module example.com/m\n\ngo 1.26\n", "go.work": "go 1.26\n\nuse .\n", ".gitignore": ".action\n", "old.go": leak("Old"),
	})
	check(t, copyCheckout(filepath.Join(dir, ".action")))
	for _, args := range []string{"init", "add .", "-c user.name=test -c user.email=test@example.com commit --message=Start"} {
		run(t, 0, command(dir, "git", strings.Fields(args)...), "GIT_CONFIG_GLOBAL="+os.DevNull)
	}
	writeFiles(t, dir, map[string]string{"new.go": leak("New"), "a_mock.go": leak("A"), "b_mock.go": leak("B")})

	log := run(t, 1, command(dir, "bash", "-e", "-o", "pipefail", "-c", action.Runs.Steps[1].Run),
		"GOWORK=auto", "RUNNER_TEMP="+temp, "GITHUB_WORKSPACE="+dir,
		"GITHUB_ACTION_PATH="+filepath.Join(dir, ".action"), "GITHUB_STEP_SUMMARY="+filepath.Join(temp, "summary"),
		"CANCELLINT_ARGS="+args+"\n-exclude *_mock.go", "CANCELLINT_SARIF="+filepath.Join(temp, "sarif"))
	summary, err := os.ReadFile(filepath.Join(temp, "summary"))
	check(t, err)
	sarif, err := os.ReadFile(filepath.Join(temp, "sarif"))
	check(t, err)
	for want, got := range map[string]string{" file=new.go,line=6,": log, "    new.go:6:": string(summary), `"uri": "new.go"`: string(sarif)} {
		if !strings.Contains(got, want) || strings.Contains(got, "old.go") || strings.Contains(got, "_mock.go") {
			t.Errorf("want %q and no other file in:\n%s", want, got)
		}
	}
}
