package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

var coreRules = []string{"uncancelled", "ignoreddone", "latewait", "neverstarted", "earlyrelease"}

// A round is a sample of repositories that the rules had not met.
type round struct {
	repositories []string // in lower case
	lines        int
}

// lastRound reads the list of repositories, whose columns are repository, commit, round and lines.
func lastRound(file string) (*round, error) {
	data, err := readText(file)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(bytes.NewReader(data))
	reader.Comma, reader.FieldsPerRecord = '\t', 4
	records, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	rounds, last := map[int]*round{}, 0
	for _, fields := range records {
		number, err := strconv.Atoi(trimmed(fields)[2])
		if err != nil {
			continue // the heading, or a repository that was in no round
		}
		lines, err := strconv.Atoi(fields[3])
		if err != nil {
			return nil, fmt.Errorf("%s: the lines of %s: %w", file, fields[0], err)
		}
		if rounds[number] == nil {
			rounds[number] = new(round)
		}
		rounds[number].repositories = append(rounds[number].repositories, strings.ToLower(fields[0]))
		rounds[number].lines += lines
		last = max(last, number)
	}
	if rounds[last] == nil {
		return nil, fmt.Errorf("%s: no repository is in a round", file)
	}
	return rounds[last], nil
}

// table counts the round's findings by the level that they had when they were read, so later mends cannot flatter it.
func (r *round) table(rows []*row) string {
	readAs := func(levels ...string) []*row {
		return slices.DeleteFunc(slices.Clone(rows), func(found *row) bool {
			return !slices.Contains(levels, found.firstSight) || !slices.Contains(r.repositories, strings.ToLower(found.repository))
		})
	}
	isOtherRule := func(found *row) bool { return !slices.Contains(coreRules, found.rule) }

	var b strings.Builder
	fmt.Fprintf(&b, "| In %d repositories, %.2f million lines | True | Harmless | False | Share true | Share false | True in a million lines |\n",
		len(r.repositories), float64(r.lines)/1e6)
	b.WriteString("|---|---|---|---|---|---|---|\n")
	b.WriteString(r.line("errors", readAs("error")))
	b.WriteString(r.line("warnings", readAs("warning")))
	b.WriteString(r.line("errors and warnings", readAs("error", "warning")))
	b.WriteString(r.line("of those, the five core rules'", slices.DeleteFunc(readAs("error", "warning"), isOtherRule)))
	b.WriteString(r.line("counted apart: what stock go vet reports too", readAs(byVet)))
	return b.String()
}

func (r *round) line(name string, rows []*row) string {
	return fmt.Sprintf("| %s | %s | %s | %.1f |\n", name, counts(rows), share(rows, "false"), 1e6*float64(count(rows, "true"))/float64(r.lines))
}
