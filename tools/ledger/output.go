package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A finding is one line of cancellint's JSON output.
type finding struct {
	place
	Rule, Form, Level string
	Message           string
	Because           []string
	Steps             []place

	repository string
}

func (f *finding) String() string { return fmt.Sprintf("%s %s %s", f.repository, f.place, f.Rule) }

// output holds the findings of each repository that was run, by its name in lower case.
type output map[string][]*finding

func readOutput(dir string, wanted func(rule string) bool) (output, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	saved := output{}
	for _, entry := range entries {
		name, ok := strings.CutSuffix(entry.Name(), ".jsonl")
		if !ok {
			continue
		}
		repository := strings.Replace(name, "+", "/", 1)
		findings, err := readFindings(filepath.Join(dir, entry.Name()), repository)
		if err != nil {
			return nil, err
		}
		saved[strings.ToLower(repository)] = slices.DeleteFunc(findings, func(f *finding) bool { return !wanted(f.Rule) })
	}
	if len(saved) == 0 {
		return nil, fmt.Errorf("%s has no file named OWNER+NAME.jsonl", dir)
	}
	return saved, nil
}

func readFindings(file, repository string) ([]*finding, error) {
	data, err := readText(file)
	if err != nil {
		return nil, err
	}
	var findings []*finding
	for i, line := range bytes.Split(data, []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		f := &finding{repository: repository}
		if err := json.Unmarshal(line, f); err != nil {
			return nil, fmt.Errorf("%s:%d: not the output of -format json: %w", file, i+1, err)
		}
		if !shown(f.Level) && f.Level != "note" {
			return nil, fmt.Errorf("%s:%d: the level is %q, not error, warning or note", file, i+1, f.Level)
		}
		findings = append(findings, f)
	}
	return findings, nil
}
