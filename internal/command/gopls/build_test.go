package gopls_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/command/gopls"
)

// The builds that succeed take minutes, and are tested in the hosttest module.

func TestBuildSaysWhyItCannot(t *testing.T) {
	for _, test := range []struct {
		name   string
		output string
		env    map[string]string
		want   []string
	}{
		{
			name:   "no go command",
			output: "gopls",
			env:    map[string]string{"PATH": t.TempDir()},
			want:   []string{"needs the go command", "https://go.dev/dl"},
		},
		{
			name:   "output is a directory",
			output: ".",
			want:   []string{"is a directory", "name the file"},
		},
		{
			name:   "output in a missing directory",
			output: "missing/gopls",
			want:   []string{filepath.Join("missing", "gopls"), "choose a directory that exists"},
		},
		{
			name:   "no module proxy",
			output: "gopls",
			env:    map[string]string{"GOPROXY": "off", "GOMODCACHE": t.TempDir()},
			want:   []string{"cannot fetch gopls", "go env GOPROXY", "GOPROXY=off"},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			for name, value := range test.env {
				t.Setenv(name, value)
			}
			dir := t.TempDir()
			err := gopls.Build(t.Context(), filepath.Join(dir, test.output), io.Discard)
			if err == nil {
				t.Fatal("Build succeeded")
			}
			for _, want := range test.want {
				if !strings.Contains(err.Error(), want) {
					t.Errorf("the error does not say %q: %v", want, err)
				}
			}
			checkEmpty(t, dir)
		})
	}
}

func TestInterruptedBuildLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	dir := t.TempDir()
	if err := gopls.Build(ctx, filepath.Join(dir, "gopls"), io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("Build returned %v, want context.Canceled", err)
	}
	checkEmpty(t, dir)
}

func checkEmpty(t *testing.T, dir string) {
	t.Helper()
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v (error: %v)", left, err)
	}
}
