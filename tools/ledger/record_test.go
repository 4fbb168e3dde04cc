package main

import (
	"os"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/passes"
)

func projectLedger(t *testing.T) []*row {
	rows, err := readLedger("../../docs/ledger.tsv")
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestLevelsFollowTheRecord(t *testing.T) {
	read, right := map[string]int{}, map[string]int{}
	for _, r := range projectLedger(t) {
		key := r.formName() + " " + r.level
		if read[key]++; r.label == "true" {
			right[key]++
		}
	}
	for _, analyzer := range passes.Analyzers() {
		for _, form := range passes.Rule(analyzer.Name).Forms {
			name := analyzer.Name + "/" + form.Name
			earned := judge.Earned(name)
			key := name + " " + earned.String()
			switch {
			case earned == report.Error && (right[key] == 0 || 4*right[key] < 3*read[key]):
				t.Errorf("%s gives errors, but only %d of %d are true", name, right[key], read[key])
			case earned == report.Note && right[key] > 2 && 2*right[key] > read[key]:
				t.Errorf("%s gives only notes, but %d of %d are true", name, right[key], read[key])
			case earned < report.Error && read[name+" error"] > 0:
				t.Errorf("%s gives no errors, but the ledger has some: run the tool with -update", name)
			}
		}
	}
}

func TestTheDocsShowTheLedger(t *testing.T) {
	page, err := os.ReadFile("../../docs/accuracy.md")
	if err != nil {
		t.Fatal(err)
	}
	last, err := lastRound("../../docs/repositories.tsv")
	if err != nil {
		t.Fatal(err)
	}
	rows := projectLedger(t)
	for flag, want := range map[string]string{"-tables": tables(rows), "-round": last.table(rows)} {
		if !strings.Contains(strings.ReplaceAll(string(page), "\r\n", "\n"), want) {
			t.Errorf("docs/accuracy.md lacks the output of %s:\n%s", flag, want)
		}
	}
}
