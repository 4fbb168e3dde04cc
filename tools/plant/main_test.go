package main

import (
	"strings"
	"testing"
)

func TestPlantsEachKindAndNoDecoy(t *testing.T) {
	results, err := experiment{dir: "testdata", patterns: []string{"./..."}, tests: true, max: 10}.run()
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	list(&got, results)
	const want = `sites.go:12	Cancel	cancel	code	found	uncancelled
sites.go:21	Break	break	code	found	ignoreddone
sites.go:28	Buffer	buffer	code	found	stucksend
sites.go:43	GiveBack	giveback	code	found	neverstarted
sites.go:52	Release	release	code	found	earlyrelease
sites.go:67	Grace	grace	code	found	latewait
sites_test.go:11	TestCancel	cancel	test	strict	uncancelled
`
	if got.String() != want {
		t.Errorf("got:\n%swant:\n%s", &got, want)
	}
}

func TestAFindingThatWasThereBeforeIsNotGained(t *testing.T) {
	got := gained([]string{"latewait", "stucksend"}, []string{"stucksend", "latewait", "stucksend"})
	if len(got) != 1 || got[0] != "stucksend" {
		t.Errorf("gained %q, want one stucksend", got)
	}
}
