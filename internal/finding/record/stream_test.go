package record

import (
	"bytes"
	"reflect"
	"testing"
)

func TestUnitsComeBackAsTheyWereWritten(t *testing.T) {
	want := []Unit{
		{ID: ID{Package: "a"}, Outline: []byte("\n{\x00\xff\n")},
		{ID: ID{Package: "b", Tests: true}, Findings: []Finding{{Message: "two\nlines"}}},
		{ID: ID{Package: "c"}, Outline: bytes.Repeat([]byte{1}, 100_000)},
	}
	var printed bytes.Buffer
	for _, unit := range want {
		if err := Write(&printed, unit); err != nil {
			t.Fatal(err)
		}
	}
	var got []Unit
	if err := Read(bytes.NewReader(printed.Bytes()), func(unit Unit) { got = append(got, unit) }); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %d units that differ, and error %v", len(got), err)
	}
	for _, size := range []int{5, printed.Len() - 100_000, printed.Len() - 1} {
		if Read(bytes.NewReader(printed.Bytes()[:size]), func(Unit) {}) == nil {
			t.Errorf("no error for the first %d bytes", size)
		}
	}
}
