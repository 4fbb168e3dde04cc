package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const header = "repository|commit|place|rule|form|level|label|cause|first_sight\n"

// setUp saves a ledger, whose rows have bars for tabs, and the output of the repository Acme/shop.
func setUp(t *testing.T, ledger string, findings ...string) options {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{
		"ledger.tsv":      strings.ReplaceAll(ledger, "|", "\t"),
		"Acme+shop.jsonl": strings.Join(findings, "\n"),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return options{ledger: filepath.Join(dir, "ledger.tsv"), dir: dir}
}

// found returns a line of output. Its places are FILE:LINE.
func found(rule, level, at string, steps ...string) string {
	fields := func(place string) string {
		file, line, _ := strings.Cut(place, ":")
		return fmt.Sprintf(`"file":%q,"line":%s`, file, line)
	}
	for i, step := range steps {
		steps[i] = "{" + fields(step) + "}"
	}
	return fmt.Sprintf(`{"rule":%q,"form":"lost","level":%q,%s,"message":"oops","because":["It repeats."],"steps":[%s]}`,
		rule, level, fields(at), strings.Join(steps, ","))
}

func printed(t *testing.T, o options) string {
	t.Helper()
	var out strings.Builder
	if err := run(&out, o); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func mixed(t *testing.T) options {
	return setUp(t, header+`Acme/shop|c1|a.go:1|stucksend|-|warning|true|-|yes
Acme/shop|c1|a.go:2|stucksend|old|warning|false|it is "buffered"|yes
Acme/shop|c1|a.go:3|hotretry|-|gone|harmless|runs once|no
Acme/shop|c1|a.go:4|hotretry|-|warning|true|-|no
acme/bank|c2|b.go:1|stucksend|kept|warning|true|-|yes
`,
		found("stucksend", "error", "a.go:1"),
		found("hotretry", "note", "a.go:3"),
		found("hotretry", "warning", "a.go:5", "a.go:4"),
		found("hotretry", "note", "c.go:1"),
		found("latewait", "warning", "c.go:2"))
}

func TestChanges(t *testing.T) {
	expect(t, printed(t, mixed(t)), `came (1):
  Acme/shop c.go:2 latewait: warning, lost: oops

went (1):
  Acme/shop a.go:2 stucksend (false): was warning

changed level (2):
  Acme/shop a.go:1 stucksend (true): warning -> error
  Acme/shop a.go:3 hotretry (harmless): gone -> note

not run (1):
  acme/bank

notes in no row, which -v lists: 1
true: 2 of 2 shown by default (error 1, warning 1, note 0, gone 0)
harmless: 0 of 1 shown by default (error 0, warning 0, note 1, gone 0)
false: 0 of 1 shown by default (error 0, warning 0, note 0, gone 1)
`)
}

func TestEveryRowOfOneRule(t *testing.T) {
	o := mixed(t)
	o.verbose, o.rules = true, " HotRetry,"
	got, _, _ := strings.Cut(printed(t, o), "changed level")
	expect(t, got, `rows (2):
  Acme/shop a.go:3 hotretry (harmless: runs once)
    note, lost: oops
      It repeats.
  Acme/shop a.go:4 hotretry (true), moved to line 5
    warning, lost: oops
      It repeats.

came (1):
  Acme/shop c.go:1 hotretry: note, lost: oops

`)
}

func TestWhichFindingIsARows(t *testing.T) {
	const ledger = header + "Acme/shop|c1|a.go:1|stucksend|-|note|true|-|yes\nAcme/shop|c1|a.go:2|stucksend|-|note|true|-|yes\n"
	for name, test := range map[string]struct {
		findings []string
		want     string // the levels of the two rows
	}{
		"empty output":           {nil, "gone gone"},
		"moved":                  {[]string{found("stucksend", "error", "a.go:9", "a.go:1")}, "error gone"},
		"moved to another file":  {[]string{found("stucksend", "error", "b.go:9", "a.go:1")}, "gone gone"},
		"step in another file":   {[]string{found("stucksend", "error", "a.go:9", "b.go:1")}, "gone gone"},
		"another rule":           {[]string{found("latewait", "error", "a.go:1", "a.go:2")}, "gone gone"},
		"passes by another row":  {[]string{found("stucksend", "error", "a.go:2", "a.go:1")}, "gone error"},
		"moved from both":        {[]string{found("stucksend", "error", "a.go:9", "a.go:1", "a.go:2")}, "error gone"},
		"two findings on a line": {[]string{found("stucksend", "note", "a.go:1"), found("stucksend", "warning", "a.go:1")}, "warning gone"},
	} {
		t.Run(name, func(t *testing.T) {
			o := setUp(t, ledger, test.findings...)
			o.update = true
			printed(t, o)
			rows, err := readLedger(o.ledger)
			if err != nil {
				t.Fatal(err)
			}
			expect(t, rows[0].level+" "+rows[1].level, test.want)
		})
	}
}

func TestUpdate(t *testing.T) {
	o := mixed(t)
	content := func() string {
		data, err := os.ReadFile(o.ledger)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(data), "\t", "|")
	}
	before := content()
	printed(t, o)
	expect(t, content(), before)

	o.update, o.rules = true, "stucksend"
	printed(t, o)
	expect(t, content(), header+`Acme/shop|c1|a.go:1|stucksend|lost|error|true|-|yes
Acme/shop|c1|a.go:2|stucksend|old|gone|false|"it is ""buffered"""|yes
Acme/shop|c1|a.go:3|hotretry|-|gone|harmless|runs once|no
Acme/shop|c1|a.go:4|hotretry|-|warning|true|-|no
acme/bank|c2|b.go:1|stucksend|kept|warning|true|-|yes
`)
	if again := printed(t, o); !strings.HasPrefix(again, "not run") {
		t.Errorf("changes are left after an update:\n%s", again)
	}
}

func TestTables(t *testing.T) {
	const heads = " | True | Harmless | False | Share true | At first sight: true | harmless | false | share true |\n|---|---|---|---|---|---|---|---|---|\n"
	o := mixed(t)
	o.tables = true
	want := "| Level" + heads + `| error | 1 | 0 | 0 | 100% | 1 | 0 | 0 | 100% |
| warning | 2 | 0 | 0 | 100% | 1 | 0 | 0 | 100% |
| note | 0 | 1 | 0 | 0% | 0 | 0 | 0 | - |
| gone | 0 | 0 | 1 | 0% | 0 | 0 | 1 | 0% |
| all | 3 | 1 | 1 | 60% | 2 | 0 | 1 | 67% |

| Rule` + heads + `| hotretry | 1 | 0 | 0 | 100% | 0 | 0 | 0 | - |
| stucksend | 2 | 0 | 0 | 100% | 2 | 0 | 0 | 100% |
| all | 3 | 0 | 0 | 100% | 2 | 0 | 0 | 100% |

| Form` + heads + `| hotretry/lost | 1 | 0 | 0 | 100% | 0 | 0 | 0 | - |
| stucksend/kept | 1 | 0 | 0 | 100% | 1 | 0 | 0 | 100% |
| stucksend/lost | 1 | 0 | 0 | 100% | 1 | 0 | 0 | 100% |
| all | 3 | 0 | 0 | 100% | 2 | 0 | 0 | 100% |
`
	o.update = true
	expect(t, printed(t, o), want)
	expect(t, printed(t, options{ledger: o.ledger, tables: true}), want)
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	finding := found("stucksend", "error", "a.go:1")
	clean := setUp(t, header+"Acme/shop|c1|a.go:1|stucksend|-|warning|true|-|yes\n", finding)
	saved := setUp(t, "\ufeff"+strings.ReplaceAll(header+"Acme/shop |c1| a.go:1|StuckSend|-|Warning|TRUE|-|Yes \n\n", "\n", "\r\n"), "\ufeff"+finding+"\r\n\r\n")
	expect(t, printed(t, saved), printed(t, clean))
}

func TestBadInput(t *testing.T) {
	const good = "Acme/shop|c1|a.go:1|stucksend|-|warning|true|-|yes\n"
	with := func(old, new string) options { return setUp(t, header+strings.Replace(good, old, new, 1)) }
	ledger := setUp(t, header+good).ledger
	for want, o := range map[string]options{
		"the first line must name the columns":   setUp(t, good),
		"line 2: wrong number of fields":         with("|yes", ""),
		`ledger.tsv:2: the place "a.go"`:         with("a.go:1", "a.go"),
		`ledger.tsv:2: the level "loud"`:         with("warning", "loud"),
		`ledger.tsv:2: the label "maybe"`:        with("true", "maybe"),
		`ledger.tsv:2: first_sight is "1"`:       with("yes", "1"),
		"a.go:1 stucksend has a row already":     setUp(t, header+good+good),
		"ledger.tsv:3: Acme/shop is at c1":       setUp(t, header+good+strings.Replace(good, "c1", "c2", 1)),
		"shop.jsonl:1: not the output of":        setUp(t, header+good, "a.go:1:2: oops"),
		`shop.jsonl:1: the level is ""`:          setUp(t, header+good, `{"rule":"stucksend"}`),
		"has no file named OWNER+NAME.jsonl":     {ledger: ledger, dir: t.TempDir()},
		"name the folder of saved output":        {ledger: ledger},
		`-rule: there is no rule "stuck-sender"`: {ledger: ledger, tables: true, rules: "stuck-sender"},
	} {
		if err := run(new(strings.Builder), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTheProjectsLedgerNamesRules(t *testing.T) {
	rows, err := readLedger(filepath.Join("..", "..", "docs", "ledger.tsv"))
	if err != nil || len(rows) == 0 {
		t.Fatalf("got %d rows, and %v", len(rows), err)
	}
	for _, r := range rows {
		if !isRule(r.rule) {
			t.Errorf("%s: there is no such rule", r)
		}
	}
}
