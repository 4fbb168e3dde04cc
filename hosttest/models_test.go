package hosttest

import (
	"path/filepath"
	"strings"
	"testing"
)

const slowLookup = "example.com/m/corp.Lookup"

// newTeam returns a module with a finding that needs a model. The model acts through the facts of package find.
func newTeam(t *testing.T) string {
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"go.mod":       "module example.com/m\n\ngo 1.26\n",
		"corp/corp.go": "package corp\n\nvar Resolve func() error\n\nfunc Lookup() error { return Resolve() }\n",
		"find/find.go": "package find\n\nimport \"example.com/m/corp\"\n\nfunc Name() error { return corp.Lookup() }\n",
		"a.go": `package m

import ("context"; "time"; "example.com/m/find")

func Find(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return find.Name()
}
`,
	})
	return dir
}

// Each run meets the cache as the one before left it.
func TestGolangciTakesModels(t *testing.T) {
	dir := newTeam(t)
	for _, test := range []struct{ models, want string }{
		{"{}", ""},
		{"{slow: [" + slowLookup + "]}", "(uninterruptible)"},
		{"{slow: [" + slowLookup + "s]}", "the nearest is Lookup) (models)"},
		{"{}", ""},
	} {
		config := strings.Replace(exampleConfig(t), "models: {}", "models: "+test.models, 1)
		issues := golangciIssues(t, dir, config)
		if (len(issues) == 0) != (test.want == "") || len(issues) > 0 && !strings.Contains(issues[0].message, test.want) {
			t.Errorf("with the models %s, got %v, want %q", test.models, issues, test.want)
		}
	}
}

func TestGoplsTakesModels(t *testing.T) {
	dir := newTeam(t)
	for _, test := range []struct {
		settings string
		found    bool
	}{
		{"", false},
		{"models: {slow: " + slowLookup + "}", true},
		{"models: {slwo: " + slowLookup + "}", false},
	} {
		writeFiles(t, dir, map[string]string{".cancellint.yml": test.settings})
		text := run(t, 0, command(dir, gopls.path(t), "check", filepath.Join(dir, "a.go")))
		if strings.Contains(text, "(uninterruptible)") != test.found {
			t.Errorf("with the settings %q, got %q", test.settings, text)
		}
	}
}

func TestNogoTakesModels(t *testing.T) {
	driver := buildNogo(t, `{"cancellint": {"analyzer_flags": {"models": "slow=`+slowLookup+`"}}}`)
	if log := runNogo(t, driver, newTeam(t)); !strings.Contains(log, "(uninterruptible)") {
		t.Errorf("got %q, want a finding", log)
	}
}
