// Package baseline keeps a list of findings that are not to be reported again.
//
// The file is JSON, one value a line: a header, then the identity of each
// finding, sorted. It holds no line numbers, counts or commas between lines,
// so changes on two branches merge.
package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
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

var current = header{"cancellint baseline", 1}

// A Baseline counts the known findings that have each identity.
type Baseline map[record.Identity]int

// Read reads the named file.
func Read(file string) (Baseline, error) {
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

func parse(text string) (Baseline, error) {
	var b Baseline
	for i, line := range strings.Split(strings.TrimPrefix(text, source.BOM), "\n") {
		switch line = strings.TrimSpace(line); {
		case line == "":
		case strings.HasPrefix(line, "<<<<<<<"):
			return nil, fmt.Errorf("line %d starts a merge conflict; keep the lines of both sides", i+1)
		case b == nil:
			if err := checkHeader(line); err != nil {
				return nil, err
			}
			b = Baseline{}
		case checkHeader(line) == nil: // each side of a merge may bring its own
		default:
			var id record.Identity
			if json.Unmarshal([]byte(line), &id) != nil || id.File == "" || id.Rule == "" {
				return nil, fmt.Errorf("line %d is damaged; restore the file, or make it again with -write-baseline", i+1)
			}
			b[id]++
		}
	}
	if b == nil {
		return nil, errors.New("the file is empty; make it with -write-baseline")
	}
	return b, nil
}

func checkHeader(line string) error {
	var h header
	if json.Unmarshal([]byte(line), &h) != nil || h.Format != current.Format || h.Version < 1 {
		return errors.New("the first line is not the header of a baseline in UTF-8; restore the file, or make it again with -write-baseline")
	}
	if h.Version > current.Version {
		return fmt.Errorf("its format is version %d, and this cancellint reads up to version %d; upgrade cancellint", h.Version, current.Version)
	}
	return nil
}

// New returns the findings that the baseline does not account for.
func (b Baseline) New(findings []record.Finding) []record.Finding {
	var fresh []record.Finding
	seen := Baseline{}
	for _, f := range findings {
		if seen[f.Identity]++; seen[f.Identity] > b[f.Identity] {
			fresh = append(fresh, f)
		}
	}
	return fresh
}

// Format returns the content of a baseline that accounts for the findings.
func Format(findings []record.Finding) []byte {
	var lines []string
	for _, f := range findings {
		lines = append(lines, jsonLine(f.Identity))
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
