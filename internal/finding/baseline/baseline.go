// Package baseline keeps a list of findings that are not to be reported again.
//
// The file is JSON, one value a line: a header, then an entry for each
// finding, sorted. It holds no line numbers or commas between lines, so changes
// on two branches merge. A merge can mix versions, so each line shows its own.
package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/source"
)

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

var current = header{"cancellint baseline", 2}

// A key is what a finding must share with an entry to be accepted by it.
// Findings with the same key are twins.
type key struct {
	record.Identity
	Within string `json:"within"`
}

func keyOf(f record.Finding) key {
	return key{record.Identity{File: f.Site.File, Function: f.Site.Function, Rule: f.Rule, Code: f.Site.Code}, f.Site.Within}
}

// An entry is a line of the file. In version 1 it has only the identity.
type entry struct {
	key
	// Twin numbers the entries of a key from 1. Lines that agree in
	// both came from two sides of a merge, and stand for one finding.
	Twin int `json:"twin"`
	neighbours
}

// A Baseline holds the known findings.
type Baseline struct {
	entries map[key][]entry
	lines   map[record.Identity]int // how often version 1 lists each
}

// Read reads the named file.
func Read(file string) (*Baseline, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	b, err := parse(string(data))
	if err != nil {
		return nil, fmt.Errorf("baseline %s: %w", file, err)
	}
	return b, nil
}

const conflictMark = "<<<<<<<"

func parse(text string) (*Baseline, error) {
	var b *Baseline
	for i, line := range linesOf(text) {
		h, isHeader := parseHeader(line)
		switch {
		case line == "":
		case strings.HasPrefix(line, conflictMark):
			return nil, fmt.Errorf("line %d starts a merge conflict; keep the lines of both sides", i+1)
		case isHeader && h.Version > current.Version:
			return nil, fmt.Errorf("its format is version %d, and this cancellint reads up to version %d; upgrade cancellint", h.Version, current.Version)
		case isHeader && b == nil:
			b = &Baseline{map[key][]entry{}, map[record.Identity]int{}}
		case isHeader: // each side of a merge may bring its own
		case b == nil:
			return nil, errors.New("the first line is not the header of a baseline in UTF-8; restore the file, or remove it and make it again with -write-baseline")
		case !b.add(line):
			return nil, fmt.Errorf("line %d is damaged; restore the file, or make it again with -write-baseline", i+1)
		}
	}
	if b == nil {
		return nil, errors.New("the file is empty; make it with -write-baseline")
	}
	return b, nil
}

func linesOf(text string) []string {
	lines := strings.Split(strings.TrimPrefix(text, source.BOM), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return lines
}

func parseHeader(line string) (h header, ok bool) {
	err := json.Unmarshal([]byte(line), &h)
	return h, err == nil && h.Format == current.Format && h.Version >= 1
}

// add reports whether the line is an entry.
func (b *Baseline) add(line string) bool {
	var e entry
	switch err := json.Unmarshal([]byte(line), &e); {
	case err != nil || e.File == "" || e.Rule == "":
		return false
	case e == (entry{key: key{Identity: e.Identity}}):
		b.lines[e.Identity]++
	case e.Twin < 1:
		return false
	default:
		b.entries[e.key] = append(b.entries[e.key], e)
	}
	return true
}

// CheckReplaceable returns an error unless the file is missing, is empty or starts
// as a baseline does. It may be damaged further down, or be in a merge conflict.
func CheckReplaceable(file string) error {
	info, err := os.Stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file, so -write-baseline leaves it alone", file)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	for _, line := range linesOf(string(data)) {
		if _, isHeader := parseHeader(line); isHeader {
			break
		}
		if line != "" && !strings.HasPrefix(line, conflictMark) {
			return fmt.Errorf("%s is not a baseline, so -write-baseline leaves it alone; choose another name, or remove the file", file)
		}
	}
	return nil
}

// Format returns the content of a baseline that accounts for the findings, which are in order of position.
func Format(findings []record.Finding) []byte {
	var lines []string
	twins := map[key]int{}
	for _, f := range findings {
		k := keyOf(f)
		twins[k]++
		lines = append(lines, jsonLine(entry{k, twins[k], neighboursOf(f.Site)}))
	}
	slices.Sort(lines)
	return []byte(jsonLine(current) + strings.Join(lines, ""))
}

func jsonLine(value any) string {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false) // keeps <-ctx.Done() legible
	encoder.Encode(value)        // strings and numbers cannot fail
	return line.String()
}
