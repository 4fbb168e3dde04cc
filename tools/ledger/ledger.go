package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/moby/sys/atomicwriter"
)

const (
	gone   = "gone" // the level of a row that no finding matches
	noForm = "-"
	byVet  = "vet" // in place of the level at first sight: stock go vet reports it too
)

var (
	columns = []string{"repository", "commit", "place", "rule", "form", "level", "label", "cause", "first_sight"}
	levels  = []string{"error", "warning", "note", gone} // highest first
	labels  = []string{"true", "harmless", "false"}
	sights  = []string{"error", "warning", "note", byVet, "yes", "no"}
)

// shown reports whether a finding of the level is printed without -strict.
func shown(level string) bool { return level == "error" || level == "warning" }

// A row is one finding that was read.
type row struct {
	repository, commit string
	place              place
	rule               string
	form, level        string // when it was last compared
	label, cause       string
	firstSight         string // its level before anything was changed for its repository, "yes" if that is not known, or "no" if it was read later
}

// A place is a line of a file, which is named from the repository's root.
type place struct {
	File string
	Line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

func (r *row) String() string { return fmt.Sprintf("%s %s %s", r.repository, r.place, r.rule) }

func readLedger(file string) ([]*row, error) {
	data, err := readText(file)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(bytes.NewReader(data))
	reader.Comma, reader.LazyQuotes = '\t', true
	if header, _ := reader.Read(); !slices.EqualFunc(trimmed(header), columns, strings.EqualFold) {
		return nil, fmt.Errorf("%s: the first line must name the columns, with tabs between: %s", file, strings.Join(columns, " "))
	}
	var rows []*row
	for {
		fields, err := reader.Read()
		if err == io.EOF {
			return rows, nil
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		r, err := parseRow(trimmed(fields))
		if err == nil {
			err = r.conflict(rows)
		}
		if err != nil {
			line, _ := reader.FieldPos(0)
			return nil, fmt.Errorf("%s:%d: %w", file, line, err)
		}
		rows = append(rows, r)
	}
}

func readText(file string) ([]byte, error) {
	data, err := os.ReadFile(file)
	return bytes.TrimPrefix(data, []byte("\ufeff")), err
}

func trimmed(fields []string) []string {
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	return fields
}

func parseRow(f []string) (*row, error) {
	lower := strings.ToLower
	r := &row{
		repository: f[0], commit: f[1], rule: lower(f[3]), form: f[4],
		level: lower(f[5]), label: lower(f[6]), cause: f[7], firstSight: lower(f[8]),
	}
	file, number, _ := strings.Cut(f[2], ":")
	line, err := strconv.Atoi(number)
	r.place = place{file, line}
	switch {
	case err != nil:
		return nil, fmt.Errorf("the place %q is not FILE:LINE", f[2])
	case !slices.Contains(levels, r.level):
		return nil, fmt.Errorf("the level %q is not one of %v", f[5], levels)
	case !slices.Contains(labels, r.label):
		return nil, fmt.Errorf("the label %q is not one of %v", f[6], labels)
	case !slices.Contains(sights, r.firstSight):
		return nil, fmt.Errorf("first_sight is %q, not one of %v", f[8], sights)
	}
	return r, nil
}

// conflict says why r cannot stand in one ledger with the earlier rows.
func (r *row) conflict(earlier []*row) error {
	for _, other := range earlier {
		switch {
		case !strings.EqualFold(other.repository, r.repository):
		case other.commit != r.commit:
			return fmt.Errorf("%s is at %s in an earlier row, and its output is of one commit", r.repository, other.commit)
		case other.place == r.place && other.rule == r.rule:
			return fmt.Errorf("%s has a row already", r)
		}
	}
	return nil
}

func writeLedger(file string, rows []*row) error {
	records := [][]string{columns}
	for _, r := range rows {
		records = append(records, []string{r.repository, r.commit, r.place.String(), r.rule, r.form, r.level, r.label, r.cause, r.firstSight})
	}
	var text bytes.Buffer
	writer := csv.NewWriter(&text)
	writer.Comma = '\t'
	if err := writer.WriteAll(records); err != nil {
		return err
	}
	return atomicwriter.WriteFile(file, text.Bytes(), 0o644)
}
