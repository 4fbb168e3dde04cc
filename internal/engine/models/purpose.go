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
	for _, word := range strings.FieldsFunc(below, func(r rune) bool { return strings.ContainsRune("/-_", r) }) {
		switch {
		case slices.Contains(exampleWords, word):
			return Example
		case slices.Contains(testWords, word), strings.HasPrefix(word, "mock"):
			return Testing
		}
	}
	return Production
}

var (
	exampleWords = strings.Fields("example examples demo demos samples")
	testWords    = strings.Fields(`test tests testing e2e fakes testdata testenv testhelper testhelpers testkit testlib
		testserver testsuite testsupport testutil testutils`)
)
