// Package directive reads the comments that silence findings.
package directive

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Skipped stands in place of a rule in a directive that accepts a function too large to analyse.
const Skipped = "skipped"

// A Directive is what a //cancellint:ignore or //nolint:cancellint comment says.
type Directive struct {
	Rules   []string // in lower case
	Nolint  bool     // it names the linter, and so every rule
	Mistake string   // why it has no effect, if it has none
}

// Names reports whether the directive silences the rule.
func (d Directive) Names(rule string) bool {
	return d.Nolint || slices.Contains(d.Rules, rule)
}

// parse reads a comment's text, and reports whether it is addressed to cancellint.
func parse(comment string, isRule func(string) bool) (Directive, bool) {
	text, ok := strings.CutPrefix(comment, "//")
	if !ok {
		return Directive{}, false
	}
	tool, text, ok := strings.Cut(text, ":")
	if !ok {
		return Directive{}, false
	}
	switch tool = strings.TrimSpace(tool); {
	case strings.EqualFold(tool, "nolint"):
		text, _, _ = strings.Cut(text, "//")
		if linters, _ := cutList(text); slices.Contains(linters, "cancellint") {
			return Directive{Nolint: true}, true
		}
	case strings.EqualFold(tool, "cancellint"):
		verb, rest := cutWord(text)
		if strings.EqualFold(verb, "ignore") {
			return parseIgnore(rest, isRule), true
		}
		// With a space after the colon, it is prose or a sample of our output.
		if verb != "" && strings.HasPrefix(text, verb) {
			return Directive{Mistake: fmt.Sprintf("%q is not a directive of cancellint", verb)}, true
		}
	}
	return Directive{}, false
}

func parseIgnore(text string, isRule func(string) bool) Directive {
	rules, reason := cutList(text)
	if len(rules) == 0 {
		return Directive{Mistake: "this directive names no rule"}
	}
	isName := func(word string) bool { return word == Skipped || isRule(word) }
	for _, rule := range rules {
		if !isName(rule) {
			return Directive{Mistake: fmt.Sprintf("this directive names the unknown rule %q", rule)}
		}
	}
	words := strings.FieldsFunc(strings.ToLower(reason), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number) })
	switch {
	case len(words) == 0:
		return Directive{Mistake: "this directive gives no reason"}
	case !slices.ContainsFunc(words, func(word string) bool { return !isRule(word) }):
		return Directive{Mistake: fmt.Sprintf("this directive gives no reason, for %q is a rule", words[0])}
	}
	return Directive{Rules: rules}
}

// cutList splits text after its leading list of words with commas between them.
func cutList(text string) (list []string, rest string) {
	for {
		word, rest := cutWord(text)
		if word == "" {
			return list, rest
		}
		list = append(list, strings.ToLower(word))
		var more bool
		if text, more = strings.CutPrefix(rest, ","); !more {
			return list, rest
		}
	}
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	end := strings.IndexFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",:/", r) })
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimSpace(text[end:])
}
