//go:build unix

package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func TestCompare(t *testing.T) {
	module := func(source string) workload {
		dir := t.TempDir()
		if err := os.CopyFS(dir, fstest.MapFS{"go.mod": {Data: []byte("module m\n")}, "m.go": {Data: []byte(source)}}); err != nil {
			t.Fatal(err)
		}
		return workload{dir, []string{"./..."}}
	}
	var table strings.Builder
	if err := compare(&table, module("package m\n\n//cancellint:ignore\n"), 1); err != nil {
		t.Fatal(err)
	}
	if want := regexp.MustCompile(`^median of 1 .*\n(.*( +\d+\.\d\d){3}\n){5}$`); !want.MatchString(table.String()) {
		t.Errorf("got\n%s\nwant %s", &table, want)
	}
	if err := compare(&table, module("package m\n\nvar n = missing\n"), 1); err == nil || !strings.Contains(err.Error(), "undefined: missing") {
		t.Errorf("a module that does not compile gives %v", err)
	}
}

func TestMedian(t *testing.T) {
	var trials []trial
	for _, step := range [][2]float64{{9, 9}, {1, 5}, {2, 2}} {
		trials = append(trials, trial{cold: cost{cpu: step[0]}})
		if got := median(trials, func(t trial) float64 { return t.cold.cpu }); got != step[1] {
			t.Errorf("the median of %v is %v, want %v", trials, got, step[1])
		}
	}
}
