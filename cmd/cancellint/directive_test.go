package main

import (
	"slices"
	"testing"
)

func atEndOfLine(comment string) string { return edit(leaky("p"), discard, discard+" "+comment) }

// checkBothWays lints one package for each program, with the command and with go vet.
func checkBothWays(t *testing.T, programs files, want ...string) *project {
	t.Helper()
	content := files{}
	for name, program := range programs {
		content[name+"/p.go"] = program
	}
	p := newProject(t, content)
	p.lint().reports(want...)
	p.vet("./...").vetReports(slices.Sorted(slices.Values(want))...)
	return p
}

func TestDirectivesSilence(t *testing.T) {
	const ignore = "//cancellint:ignore uncancelled it ends with the process"
	checkBothWays(t, files{
		"line":      atEndOfLine(ignore),
		"statement": edit(leaky("p"), discard, ignore+"\n"+discard),
		"function":  edit(leaky("p"), "func Leak", "// Leak leaks.\n//\n"+ignore+"\nfunc Leak"),
		"file":      ignore + "\n" + leaky("p"),
		"wrapped":   edit(leaky("p"), "parent, 1e9)", "\nparent, 1e9,\n) "+ignore),
		"spelling":  atEndOfLine("// CancelLint:Ignore  LateWait, Uncancelled  on purpose"),
		"windows":   asOnWindows(atEndOfLine(ignore)),
		"nolint":    atEndOfLine("//nolint:errcheck,cancellint // on purpose"),
		"idle":      edit(sound("p"), "defer cancel()", "defer cancel() //nolint:cancellint"),
	})
}

func TestDirectivesReachNoFurther(t *testing.T) {
	checkBothWays(t, files{
		"linter": atEndOfLine("//nolint:errcheck"),
		"bare":   atEndOfLine("//nolint"),
		"next":   atEndOfLine("//cancellint:ignore uncancelled on purpose") + leakyFunc("Other"),
		"string": edit(leaky("p"), discard, discard+`; _ = "//nolint:cancellint"`),
	}, "bare/p.go:6 uncancelled", "linter/p.go:6 uncancelled", "next/p.go:11 uncancelled", "string/p.go:6 uncancelled")
}

func TestMistakenDirectivesAreFindings(t *testing.T) {
	p := checkBothWays(t, files{
		"reason": asOnWindows(atEndOfLine("//cancellint:ignore uncancelled")),
		"rule":   atEndOfLine("//cancellint:ignore uncanceled on purpose"),
	}, "reason/p.go:6 uncancelled", "reason/p.go:6 directive", "rule/p.go:6 uncancelled", "rule/p.go:6 directive")
	p.lint("-enable", "latewait").exits(1).prints("no reason", `unknown rule "uncanceled"`)
}

func TestIdleDirectiveIsAFindingWhileItsRuleIsOn(t *testing.T) {
	p := checkBothWays(t, files{
		"idle": edit(sound("p"), "defer cancel()", "defer cancel() //cancellint:ignore uncancelled on purpose"),
	}, "idle/p.go:7 directive")
	p.lint("-disable", "uncancelled").reports()
	p.vet("-uncancelled=false", "./...").vetReports()
}

func TestDirectivesByAccidentSilenceNothing(t *testing.T) {
	documented := func(comment string) string { return edit(leaky("p"), "\nfunc Leak", comment+"\nfunc Leak") }
	p := checkBothWays(t, files{
		"idle":  edit(sound("p"), "func Leak", "// Leak needs no\n// cancellint:ignore comment at all.\nfunc Leak"),
		"prose": documented("// Do not add\n// nolint:cancellint here, for it is wrong."),
		"rules": atEndOfLine("//cancellint:ignore uncancelled latewait"),
		"todo":  atEndOfLine("// TODO remove nolint:govet"),
	}, "prose/p.go:5 directive", "prose/p.go:7 uncancelled", "rules/p.go:6 uncancelled", "rules/p.go:6 directive", "todo/p.go:6 uncancelled")
	p.lint().prints("continues a sentence", `"latewait" is a rule`)
}
