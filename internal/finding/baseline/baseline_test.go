package baseline

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/source"
)

func FuzzParse(f *testing.F) {
	entry := `{"file":"m/a.go","function":"T.F","rule":"latewait","code":"<-done"}` + "\n"
	f.Add(jsonLine(current) + entry + entry)
	f.Add(source.BOM + jsonLine(current) + "\r\n<<<<<<< HEAD\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		b, err := parse(text)
		if err != nil {
			return
		}
		var findings []record.Finding
		for id, n := range b {
			findings = append(findings, slices.Repeat([]record.Finding{{Identity: id}}, n)...)
		}
		written := Format(findings)
		if again, err := parse(string(written)); err != nil || !maps.Equal(again, b) {
			t.Errorf("%v comes back as %v (%v)", b, again, err)
		}
		if slices.Reverse(findings); !bytes.Equal(Format(findings), written) {
			t.Error("the file depends on the order of the findings")
		}
	})
}

func FuzzAnyLineIsRemembered(f *testing.F) {
	f.Add("m/a.go", "F", `case <-ctx.Done(): // "why"`)
	f.Add("m/café.go", "", "x := `\xff")
	f.Fuzz(func(t *testing.T, file, function, line string) {
		id := record.Identity{File: "m/" + strings.ToValidUTF8(file, ""), Function: strings.ToValidUTF8(function, ""), Rule: "latewait", Code: source.Code(line)}
		twice := []record.Finding{{Identity: id}, {Identity: id}}
		b, err := parse(string(Format(twice[:1])))
		if fresh := b.New(twice); err != nil || len(fresh) != 1 {
			t.Errorf("%d of two findings are new, want one (%v)", len(fresh), err)
		}
	})
}
