package main

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
)

// The test data has findings of every rule, some of which only the link shows, and dependencies with facts.
func TestSurveyAgreesWithTheCommand(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "cancellint.exe")
	if out, err := exec.Command("go", "build", "-o", binary, "../../cmd/cancellint").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	module, err := filepath.Abs("../../passes/testdata")
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command(binary, "-C", module, "-strict", "-test=false", "-settings=false", "-format", "json", "./...")
	want, err := command.Output()
	if command.ProcessState.ExitCode() != 1 {
		t.Fatalf("the command should have findings: %v", err)
	}

	store := t.TempDir()
	for _, state := range []string{"empty", "filled"} {
		var got bytes.Buffer
		if err := survey(&got, module, store, "", []string{module}); err != nil {
			t.Fatal(err)
		}
		if difference := diff.Diff("command", want, "survey", got.Bytes()); difference != nil {
			t.Fatalf("with the store %s:\n%s", state, difference)
		}
	}
}
