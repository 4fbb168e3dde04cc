package directive

import (
	"go/parser"
	"go/token"
	"reflect"
	"strings"
	"testing"
)

// A nil value marks a comment that is not addressed to cancellint.
var comments = map[string]*Directive{
	"//cancellint:ignore latewait why":                    {Rules: []string{"latewait"}},
	"//\tCancelLint : IGNORE LateWait , hotretry -- why":  {Rules: []string{"latewait", "hotretry"}},
	"//cancellint:ignore latewait: why":                   {Rules: []string{"latewait"}},
	"//cancellint:ignore latewait //":                     {Mistake: "this directive gives no reason"},
	"//cancellint:ignore latewait ...":                    {Mistake: "this directive gives no reason"},
	"//cancellint:ignore latewait HotRetry, uncancelled.": {Mistake: `this directive gives no reason, for "hotretry" is a rule`},
	"//cancellint:ignore latewait uncancelled on purpose": {Rules: []string{"latewait"}},
	"//cancellint:ignore Skipped a table":                 {Rules: []string{Skipped}},
	"//cancellint:ignore":                                 {Mistake: "this directive names no rule"},
	"//cancellint:ignore because I can":                   {Mistake: `this directive names the unknown rule "because"`},
	"//cancellint:disable latewait why":                   {Mistake: `"disable" is not a directive of cancellint`},
	"// NoLint: errcheck, Cancellint // why":              {Nolint: true},
	"//nolint:errcheck // cancellint":                     nil,
	"//nolint":                                            nil,
	"// cancellint: interrupted":                          nil,
	"// see //cancellint:ignore latewait why":             nil,
	"/*cancellint:ignore latewait why*/":                  nil,
}

func TestParse(t *testing.T) {
	for comment, want := range comments {
		if got, ok := parse(comment, isRule); ok != (want != nil) || ok && !reflect.DeepEqual(got, *want) {
			t.Errorf("parse(%q) = %+v, %v; want %+v", comment, got, ok, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for comment := range comments {
		f.Add(comment)
	}
	f.Fuzz(func(t *testing.T, comment string) {
		d, ok := parse(comment, isRule)
		if silences := d.Nolint || d.Rules != nil; ok && silences == (d.Mistake != "") {
			t.Errorf("%+v must either silence or say why not", d)
		}
		for _, rule := range d.Rules {
			if !isRule(rule) && rule != Skipped {
				t.Errorf("%q is not a rule", rule)
			}
		}
		if padded, _ := parse(comment+" \r", isRule); !reflect.DeepEqual(padded, d) {
			t.Errorf("space at the end turns %+v into %+v", d, padded)
		}
	})
}

func FuzzScopes(f *testing.F) {
	f.Add("package p\n\n//nolint:cancellint\nfunc f() {\n\tg(\n\t) //nolint:cancellint\n}\n//nolint:cancellint")
	f.Add("//nolint:cancellint\npackage p\n//line x.y:1\nvar x = `\n` //cancellint:ignore latewait why\n")
	f.Add("package p\n\n//nolint:cancellint\n/*\n\n\n\n*/\nvar x int\n")
	f.Fuzz(func(t *testing.T, program string) {
		reach := func(program string) (lines [][2]int, err error) {
			fset := token.NewFileSet()
			file, err := parser.ParseFile(fset, "p.go", program, parser.ParseComments)
			if err != nil {
				return nil, err
			}
			for _, s := range Scopes(fset, file, isRule) {
				lines = append(lines, [2]int{s.first, s.last})
			}
			return lines, nil
		}
		program = strings.ReplaceAll(program, "\r", "")
		want, err := reach(program)
		if err != nil {
			t.Skip()
		}
		if got, err := reach(strings.ReplaceAll(program, "\n", "\r\n")); err == nil && !reflect.DeepEqual(got, want) {
			t.Errorf("the directives reach lines %v, but %v with CRLF", want, got)
		}
	})
}

func isRule(name string) bool {
	return name == "uncancelled" || name == "latewait" || name == "hotretry"
}
