package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func withRepositories(t *testing.T, o options, list string) options {
	o.round, o.dir = filepath.Join(t.TempDir(), "repositories.tsv"), ""
	if err := os.WriteFile(o.round, []byte(strings.ReplaceAll("repository|commit|round|lines\n"+list, "|", "\t")), 0o666); err != nil {
		t.Fatal(err)
	}
	return o
}

func TestTheLastRoundCountsLevelsAsTheyWereRead(t *testing.T) {
	o := setUp(t, header+`Acme/shop|c1|a.go:1|stucksend|-|error|true|-|error
Acme/shop|c1|a.go:2|latewait|-|gone|false|mended since|error
Acme/shop|c1|a.go:3|hotretry|-|error|true|-|warning
Acme/shop|c1|a.go:4|hotretry|-|note|true|-|note
Acme/shop|c1|a.go:5|uncancelled|-|warning|harmless|runs once|vet
Acme/shop|c1|a.go:6|hotretry|-|warning|true|-|no
acme/bank|c2|b.go:1|stucksend|-|error|true|-|error
`)
	o = withRepositories(t, o, "acme/Shop|c1|10|300000\nacme/quiet|c3|10|200000\nacme/bank|c2|9|70\nacme/tool|c4||5\n")
	expect(t, printed(t, o), `| In 2 repositories, 0.50 million lines | True | Harmless | False | Share true | Share false | True in a million lines |
|---|---|---|---|---|---|---|
| errors | 1 | 0 | 1 | 50% | 50% | 2.0 |
| warnings | 1 | 0 | 0 | 100% | 0% | 2.0 |
| errors and warnings | 2 | 0 | 1 | 67% | 33% | 4.0 |
| of those, the five core rules' | 0 | 0 | 1 | 0% | 100% | 0.0 |
| counted apart: what stock go vet reports too | 0 | 1 | 0 | 0% | 0% | 0.0 |
`)
}

func TestBadListOfRepositories(t *testing.T) {
	for want, list := range map[string]string{
		"no repository is in a round": "acme/tool|c4||5\n",
		"the lines of acme/shop":      "acme/shop|c1|1|many\n",
		"wrong number of fields":      "acme/shop|c1\n",
	} {
		if err := run(new(strings.Builder), withRepositories(t, setUp(t, header), list)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
