package hosttest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The other tests run a binary from "go install ./cmd/cancellint": see [cancellint].
func TestInstallFromModuleVersion(t *testing.T) {
	const module, version = "github.com/cancellint/cancellint", "v0.1.0"
	bin, sources := t.TempDir(), t.TempDir()

	repository := filepath.Join(sources, "repository")
	check(t, copyCheckout(repository))
	for _, args := range [][]string{
		{"init"},
		{"add", "--force", "."},
		{"-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message=Release"},
		{"tag", version},
	} {
		run(t, 0, command(repository, "git", args...), "GIT_CONFIG_GLOBAL="+os.DevNull)
	}

	// A module cache of its own keeps the made-up version out of the real one,
	// which stands in for the proxy.
	run(t, 0, command(repository, "go", "mod", "download"))
	downloads := filepath.Join(run(t, 0, command(bin, "go", "env", "GOMODCACHE")), "cache/download")
	run(t, 0, command(bin, "go", "install", "-modcacherw", module+"/cmd/cancellint@"+version),
		"GOBIN="+bin,
		"GOMODCACHE="+filepath.Join(sources, "modules"),
		"GOPROXY="+fileURI(downloads),
		"GONOPROXY="+module,
		"GOSUMDB=off",
		"GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url."+fileURI(repository)+".insteadOf",
		"GIT_CONFIG_VALUE_0=https://"+module,
	)
	check(t, os.RemoveAll(sources))

	installed := filepath.Join(bin, "cancellint")
	if got := run(t, 0, command(bin, installed, "version")); !strings.Contains(got, version) {
		t.Errorf("the version is %q, want %s", got, version)
	}
	dir := newShop(t)
	checkWanted(t, commandFindings(t, installed, dir), everyRule)

	// The build is not led astray by the project that it is started in.
	run(t, 0, command(dir, "go", "work", "init", "."), "GOWORK=auto")
	run(t, 0, command(dir, installed, "gopls", "-o", "my gopls"), "GOWORK=auto", "GOFLAGS=-mod=vendor")
	checkWanted(t, goplsFindings(t, filepath.Join(dir, "my gopls"), dir), everyRule)
}

func TestGoToolWithOwnCopy(t *testing.T) {
	dir := newShop(t)
	check(t, copyCheckout(filepath.Join(dir, "third_party/cancellint")))
	for _, block := range blocks(t, "adopting.md", "sh") {
		if strings.Contains(block, "go tool cancellint") {
			checkWanted(t, parseFindings(run(t, 1, command(dir, "sh", "-e", "-c", block))), everyRule)
			return
		}
	}
	t.Error("the manual does not show go tool")
}
