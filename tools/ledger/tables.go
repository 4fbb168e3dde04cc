package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// tables returns the Markdown for the docs. The tables of rules and of forms count what is shown by default.
func tables(rows []*row) string {
	byLevel, byRule, byForm := map[string][]*row{}, map[string][]*row{}, map[string][]*row{}
	for _, r := range rows {
		byLevel[r.level] = append(byLevel[r.level], r)
		if shown(r.level) {
			byRule[r.rule] = append(byRule[r.rule], r)
			byForm[r.formName()] = append(byForm[r.formName()], r)
		}
	}
	return table("Level", levels, byLevel) + "\n" +
		table("Rule", slices.Sorted(maps.Keys(byRule)), byRule) + "\n" +
		table("Form", slices.Sorted(maps.Keys(byForm)), byForm)
}

// formName is RULE/FORM, since two rules may have forms of one name.
func (r *row) formName() string { return r.rule + "/" + strings.TrimPrefix(r.form, r.rule+"/") }

func table(title string, names []string, groups map[string][]*row) string {
	var b strings.Builder
	fmt.Fprintf(&b, "| %s | True | Harmless | False | Share true | At first sight: true | harmless | false | share true |\n", title)
	b.WriteString("|---|---|---|---|---|---|---|---|---|\n")
	var all []*row
	for _, name := range names {
		b.WriteString(tableLine(name, groups[name]))
		all = append(all, groups[name]...)
	}
	return b.String() + tableLine("all", all)
}

func tableLine(name string, rows []*row) string {
	firstSight := slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return r.firstSight == "no" })
	return fmt.Sprintf("| %s | %s | %s |\n", name, counts(rows), counts(firstSight))
}

func counts(rows []*row) string {
	return fmt.Sprintf("%d | %d | %d | %s", count(rows, "true"), count(rows, "harmless"), count(rows, "false"), share(rows, "true"))
}

func count(rows []*row, label string) (n int) {
	for _, r := range rows {
		if r.label == label {
			n++
		}
	}
	return n
}

func share(rows []*row, label string) string {
	if len(rows) == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f%%", 100*float64(count(rows, label))/float64(len(rows)))
}
