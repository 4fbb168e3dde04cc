package manual_test

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/cancellint/cancellint/internal/manual"
	"github.com/cancellint/cancellint/passes"
)

var update = flag.Bool("update", false, "rewrite docs/rules")

func TestDocsAreCurrent(t *testing.T) {
	dir := filepath.Join("..", "..", "docs", "rules")
	docs := map[string]string{"README.md": manual.Index(passes.Pages())}
	for _, p := range passes.Pages() {
		docs[p.Name+".md"] = p.Markdown()
	}
	for name, want := range docs {
		path := filepath.Join(dir, name)
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("docs/rules/%s is missing or stale: run go generate ./internal/manual", name)
		}
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range entries {
		if _, ok := docs[e.Name()]; !ok && filepath.Ext(e.Name()) == ".md" {
			t.Errorf("docs/rules/%s is the page of no rule", e.Name())
		}
	}
}
