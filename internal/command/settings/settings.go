// Package settings finds and reads .cancellint.yml, whose keys are the names of flags.
package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"

	"github.com/cancellint/cancellint/internal/engine/promise"
)

// A Setting is one value for a flag. A list gives one for each item.
type Setting struct {
	Key, Value string
	Line       int
}

type key struct {
	name        string
	kind        kind
	description string
}

type kind int

const (
	rules kind = iota
	words
	globs
	boolean
	level
	path
	promises
)

var keys = []key{
	{"enable", rules, "Report only these rules."},
	{"disable", rules, "Do not report these rules."},
	{"exclude", globs, "Report nothing in files that match these globs, which start from this file's directory."},
	{"strict", boolean, "Also report notes."},
	{"fail-on", level, "Exit 1 only for a finding of this level or a higher one."},
	{"baseline", path, "Report only findings that this baseline does not list. The path starts from this file's directory."},
	{"tags", words, "Build tags."},
	{ModelsKey, promises, "What your own functions promise. A name is IMPORT/PATH.Func or IMPORT/PATH.Type.Method."},
}

// Read returns the settings in a file, in order. The flags check their values.
func Read(file string) (all []Setting, err error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	seen := map[string]int{}
	for documents := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		switch err := documents.Decode(&document); {
		case err == io.EOF:
			return all, nil
		case err != nil && bareGlob.Match(data):
			return nil, fmt.Errorf("%w (a glob that starts with * needs quotes)", err)
		case err != nil:
			return nil, err
		}
		more, err := readDocument(document.Content[0], seen)
		if err != nil {
			return nil, err
		}
		all = append(all, more...)
	}
}

// bareGlob is a value that YAML takes for an alias.
var bareGlob = regexp.MustCompile(`[-:,[] *\*`)

// readDocument notes the line of each key in seen.
func readDocument(top *yaml.Node, seen map[string]int) (all []Setting, err error) {
	if top.Kind != yaml.MappingNode && !isNull(top) {
		return nil, fmt.Errorf("line %d: want keys with their values, such as \"strict: true\"", top.Line)
	}
	for pair := range slices.Chunk(top.Content, 2) {
		line := pair[0].Line
		k, err := lookup(pair[0].Value)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		if seen[k.name] != 0 {
			return nil, fmt.Errorf("line %d: %s is already set on line %d", line, k.name, seen[k.name])
		}
		seen[k.name] = line
		more, err := k.read(pair[1])
		if err != nil {
			return nil, err
		}
		all = append(all, more...)
	}
	return all, nil
}

func (k key) read(node *yaml.Node) (all []Setting, err error) {
	if k.kind == promises {
		return readModels(node)
	}
	for _, item := range k.items(node) {
		value, err := k.value(item)
		if err != nil {
			return nil, fmt.Errorf("line %d: %s: %w", item.Line, k.name, err)
		}
		all = append(all, Setting{k.name, value, item.Line})
	}
	return all, nil
}

func lookup(name string) (key, error) {
	if kind, err := promise.Lookup(name); err == nil {
		return key{}, fmt.Errorf("%s is a kind of model; indent it under %s", kind.Name, ModelsKey)
	}
	lower := strings.ToLower(strings.TrimSpace(name))
	nearest := slices.MinFunc(keys, func(a, b key) int {
		return levenshtein.ComputeDistance(lower, a.name) - levenshtein.ComputeDistance(lower, b.name)
	})
	if nearest.name != lower {
		return key{}, fmt.Errorf("unknown key %q (the nearest is %s)", name, nearest.name)
	}
	return nearest, nil
}

func (k key) isList() bool { return k.kind == rules || k.kind == words || k.kind == globs }

// items takes one value for a list of one, and an empty value for none.
func (k key) items(value *yaml.Node) []*yaml.Node {
	if value.Kind == yaml.AliasNode {
		value = value.Alias
	}
	items := []*yaml.Node{value}
	if k.isList() && value.Kind == yaml.SequenceNode {
		items = slices.Clone(value.Content)
	}
	return slices.DeleteFunc(items, isNull)
}

// value returns an item as the flag takes it.
func (k key) value(item *yaml.Node) (string, error) {
	var text string
	if item.Decode(&text) != nil {
		return "", errors.New("want a plain value here; if this is one, put it in quotes")
	}
	text = strings.TrimSpace(text)
	switch {
	case item.Style == yaml.TaggedStyle: // YAML would drop the word
		return "", fmt.Errorf("YAML takes %s for a tag, and a value cannot be negated", item.Tag)
	case k.kind == boolean:
		var on bool
		plain := yaml.Node{Kind: yaml.ScalarNode, Value: strings.ToLower(text)}
		if text == "" || plain.Decode(&on) != nil {
			return "", fmt.Errorf("want true or false, not %q", text)
		}
		return strconv.FormatBool(on), nil
	case k.kind == globs && isSeveralGlobs(text):
		return "", fmt.Errorf("%q is taken for one glob; give several as a list, as in [legacy, \"*_mock.go\"]", text)
	}
	return text, nil
}

func isSeveralGlobs(text string) bool {
	return strings.Contains(text, "\n") || strings.Contains(text, ",") && !strings.ContainsAny(text, "{[")
}

func isNull(n *yaml.Node) bool { return n.ShortTag() == "!!null" }
