package models

import (
	"slices"
	"strings"
)

// A Purpose is what code is written for.
type Purpose uint8

// The purposes.
const (
	Production Purpose = iota
	Example            // it shows how to use a library
	Testing            // it is a mock, a harness or a fixture
)

// PurposeOfFolder returns what Go's conventions say of a package, by the folders between its module and itself.
func PurposeOfFolder(module, path string) Purpose {
	below, isInModule := strings.CutPrefix(path, module+"/")
	if module == "" || !isInModule {
		return Production
	}
	// Further down, such a folder is as often about other products.
	if top, _, _ := strings.Cut(below, "/"); top == "integration" || top == "acceptance" {
		return Testing
	}
	for folder := range strings.SplitSeq(below, "/") {
		for word := range strings.FieldsFuncSeq(folder, func(r rune) bool { return r == '-' || r == '_' }) {
			switch {
			case word != folder && slices.Contains(everydayWords, word):
			case slices.Contains(exampleWords, word):
				return Example
			case slices.Contains(testWords, word), strings.HasPrefix(word, "mock"):
				return Testing
			}
		}
	}
	return Production
}

// Patterns pass over testdata, so whoever names such a package wants its findings.
var (
	exampleWords = strings.Fields("example examples demo demos samples")
	testWords    = strings.Fields(`test tests testing e2e fakes testenv testhelper testhelpers testkit testlib
		testserver testsuite testsupport testutil testutils`)

	// As part of a name these are as often the product's: speed-test, ab-testing, audio-samples.
	everydayWords = strings.Fields("test testing samples")
)
