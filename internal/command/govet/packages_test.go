package govet

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestBatchesFitACommandLineOnWindows(t *testing.T) {
	const longest = 32_767
	var packages []*pkg
	for i := range 5000 {
		packages = append(packages, &pkg{ImportPath: fmt.Sprint("example.com/monorepo/services/number", i)})
	}
	groups := batches(packages, "windows")
	if !slices.Equal(slices.Concat(groups...), packages) {
		t.Error("the batches do not add up to the packages")
	}
	for _, group := range groups {
		if n := len(strings.Join(arguments(group), " ")); n > longest {
			t.Errorf("a batch takes %d characters", n)
		}
	}
}
