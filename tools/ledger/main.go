// Command ledger compares cancellint's saved output with the ledger of findings
// that were read in real code. It builds and runs nothing.
//
//	go run ./tools/ledger [-rule RULE,…] [-v] [-update] DIR
//	go run ./tools/ledger -tables [DIR]
//	go run ./tools/ledger -round docs/repositories.tsv
//
// DIR has a file OWNER+NAME.jsonl for each repository that was run: the output
// of "cancellint -strict -format json" at its root, at the ledger's commit.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/passes"
)

type options struct {
	ledger, dir, rules, round string
	verbose, tables, update   bool
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("ledger: ")
	var o options
	flag.StringVar(&o.ledger, "ledger", "docs/ledger.tsv", "the ledger's `file`")
	flag.StringVar(&o.rules, "rule", "", "look only at these `rules`, separated by commas")
	flag.StringVar(&o.round, "round", "", "print the table of the last round in this `list` of repositories")
	flag.BoolVar(&o.verbose, "v", false, "also list every row with its finding, and the notes that are in no row")
	flag.BoolVar(&o.tables, "tables", false, "print the tables for the docs in place of the changes")
	flag.BoolVar(&o.update, "update", false, "write the levels and forms of the output into the ledger")
	flag.Parse()
	o.dir = flag.Arg(0)
	if flag.NArg() > 1 {
		log.Fatal("give one folder, after the flags")
	}
	if err := run(os.Stdout, o); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer, o options) error {
	if o.round == "" && o.dir == "" && (o.update || !o.tables) {
		return errors.New("name the folder of saved output; only -tables and -round work without one")
	}
	wanted, err := ruleFilter(o.rules)
	if err != nil {
		return err
	}
	rows, err := readLedger(o.ledger)
	if err != nil {
		return err
	}
	if o.round != "" {
		return printRound(out, o.round, rows)
	}
	var saved output
	if o.dir != "" {
		if saved, err = readOutput(o.dir, wanted); err != nil {
			return err
		}
	}
	chosen := slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return !wanted(r.rule) })
	c := compare(chosen, saved)
	text := c.changes(o.verbose)
	c.apply()
	if o.tables {
		text = tables(chosen)
	}
	if o.update {
		if err := writeLedger(o.ledger, rows); err != nil {
			return err
		}
	}
	_, err = io.WriteString(out, text)
	return err
}

func printRound(out io.Writer, repositories string, rows []*row) error {
	last, err := lastRound(repositories)
	if err != nil {
		return err
	}
	_, err = io.WriteString(out, last.table(rows))
	return err
}

func ruleFilter(list string) (func(rule string) bool, error) {
	var rules []string
	for rule := range strings.FieldsSeq(strings.ReplaceAll(strings.ToLower(list), ",", " ")) {
		if !isRule(rule) {
			return nil, fmt.Errorf("-rule: there is no rule %q", rule)
		}
		rules = append(rules, rule)
	}
	return func(rule string) bool { return len(rules) == 0 || slices.Contains(rules, rule) }, nil
}

func isRule(name string) bool {
	return slices.ContainsFunc(passes.Analyzers(), func(a *analysis.Analyzer) bool { return a.Name == name })
}
