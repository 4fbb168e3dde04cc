package cli

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/cancellint/cancellint/internal/command/govet"
	"github.com/cancellint/cancellint/internal/command/render"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/passes"
)

//go:embed usage.txt
var usage string

type options struct {
	dir     string
	request govet.Request
	filter

	useSettings  bool
	settingsFile string            // the one that was read
	modelLines   map[string]string // where in it each function has its model

	baselineFile  string
	writeBaseline string
	revision      string
	format        string
	why           bool
	failOn        report.Level
	fix, diff     bool
}

func (o *options) flagSet() *flag.FlagSet {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.Func("C", "", once(&o.dir))
	flags.BoolVar(&o.useSettings, "settings", true, "")
	flags.StringVar(&o.request.Tags, "tags", "", "")
	flags.BoolVar(&o.request.Tests, "test", true, "")
	o.addModelsFlag(flags)
	flags.Var(&o.enable, "enable", "")
	flags.Var(&o.disable, "disable", "")
	flags.BoolVar(&o.strict, "strict", false, "")
	flags.Func("exclude", "", o.addExclusion)
	flags.Func("baseline", "", fileName(&o.baselineFile))
	flags.Func("write-baseline", "", fileName(&o.writeBaseline))
	flags.Func("new-from-rev", "", o.setRevision)
	flags.StringVar(&o.format, "format", "text", "")
	flags.BoolVar(&o.why, "why", false, "")
	flags.Func("fail-on", "", o.setFailOn)
	flags.BoolVar(&o.fix, "fix", false, "")
	flags.BoolVar(&o.diff, "diff", false, "")
	return flags
}

func parseOptions(args []string) (*options, error) {
	o := &options{dir: ".", failOn: report.Note}
	flags := o.flagSet()
	var err error
	if o.request.Patterns, err = parseFlags(flags, args); err != nil {
		return nil, err
	}
	if err := checkPatterns(o.request.Patterns); err != nil {
		return nil, err
	}
	if err := o.readSettings(flags); err != nil {
		return nil, err
	}
	o.request.Excluded = func(path string) bool { return o.excludes(o.dir, path) }
	o.request.Tags = strings.Join(splitList(o.request.Tags), ",")
	o.format = strings.ToLower(strings.TrimSpace(o.format))
	switch {
	case render.Formats[o.format] == nil:
		return nil, fmt.Errorf("unknown format %q; the formats are text, json, sarif and github", o.format)
	case !o.hasRule() && o.settingsFile != "":
		return nil, fmt.Errorf("-enable and -disable, with those of %s, leave no rule on", o.settingsFile)
	case !o.hasRule():
		return nil, errors.New("-enable and -disable leave no rule on")
	case o.writeBaseline != "" && (o.baselineFile != "" || o.fix || o.diff || o.format != "text"):
		return nil, errors.New("-write-baseline cannot be combined with -baseline, -fix, -diff or -format")
	case o.writeBaseline != "" && o.revision != "":
		return nil, errors.New("-write-baseline lists every finding, and cannot be combined with -new-from-rev")
	case isNoBaselineName(o.writeBaseline):
		return nil, fmt.Errorf("-write-baseline needs the name of the file to write, and %s is not one", o.writeBaseline)
	case o.diff && o.format != "text":
		return nil, errors.New("-diff prints a patch, and cannot be combined with -format")
	}
	return o, nil
}

// checkPatterns refuses a flag's value that a space has cut off, which the
// go command would look for in the standard library.
func checkPatterns(patterns []string) error {
	for _, pattern := range patterns {
		word, _, _ := strings.Cut(strings.ToLower(pattern), ",")
		if word == "true" || word == "false" {
			return fmt.Errorf("%s is not a package; join it to its flag with =, as in -test=false", pattern)
		}
		if _, isRule := passes.Page(word); isRule {
			return fmt.Errorf("%s is not a package; list rules after -enable or -disable, with commas and no spaces between them", pattern)
		}
	}
	return nil
}

// isNoBaselineName recognises the flag, pattern or source file that follows a forgotten name.
func isNoBaselineName(name string) bool {
	return strings.HasPrefix(name, "-") || strings.HasSuffix(name, "...") || strings.HasSuffix(name, ".go")
}

func splitList(list string) []string {
	return strings.Fields(strings.ReplaceAll(list, ",", " "))
}

// parseFlags returns the arguments that are not flags, before or after which they may stand.
func parseFlags(flags *flag.FlagSet, args []string) (rest []string, err error) {
	flags.SetOutput(io.Discard)
	for {
		if err := flags.Parse(args); err != nil {
			return nil, fmt.Errorf(`%w; see "cancellint -h"`, err)
		}
		if flags.NArg() == 0 {
			return rest, nil
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
}

func (o *options) setFailOn(name string) error {
	for level := report.Note; level <= report.Error; level++ {
		if strings.EqualFold(strings.TrimSpace(name), level.String()) {
			o.failOn = level
			return nil
		}
	}
	return errors.New("the levels are error, warning and note")
}

// setRevision refuses the empty name that an unset variable leaves in a script, and the flag that follows a forgotten one.
func (o *options) setRevision(name string) error {
	if o.revision = strings.TrimSpace(name); o.revision == "" || strings.HasPrefix(o.revision, "-") {
		return errors.New("it needs a revision, such as origin/main")
	}
	return nil
}

// once refuses a second value, which would leave the first unchecked without a word.
func once(target *string) func(string) error {
	given := false
	return func(value string) error {
		if given {
			return errors.New("it can be given only once")
		}
		*target, given = value, true
		return nil
	}
}

// fileName refuses the empty name that an unset variable leaves in a script.
func fileName(target *string) func(string) error {
	return func(name string) error {
		if name == "" {
			return errors.New("it needs the name of a file")
		}
		*target = name
		return nil
	}
}
