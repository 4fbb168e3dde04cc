package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

func (r result) verdict() (string, []string) {
	switch {
	case len(r.byDefault) > 0:
		return "found", r.byDefault
	case len(r.underStrict) > 0:
		return "strict", r.underStrict
	}
	return "missed", nil
}

func list(out io.Writer, results []result) {
	for _, r := range results {
		verdict, rules := r.verdict()
		fmt.Fprintf(out, "%s:%d\t%s\t%s\t%s\t%s\t%s\n", r.at.Filename, r.at.Line, r.function, r.kind, r.files, verdict, strings.Join(rules, ","))
	}
}

func total(out io.Writer, results []result) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "files\tkind\tplanted\tfound\twith -strict")
	row := func(files, kind string) {
		verdicts, planted := map[string]int{}, 0
		for _, r := range results {
			if verdict, _ := r.verdict(); r.files == files && (kind == "all" || kind == r.kind) {
				verdicts[verdict]++
				planted++
			}
		}
		fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%d\n", files, kind, planted, verdicts["found"], verdicts["found"]+verdicts["strict"])
	}
	for _, files := range []string{"code", "test"} {
		for _, kind := range kinds {
			row(files, kind.name)
		}
		row(files, "all")
	}
	return table.Flush()
}
