package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/cancellint/cancellint/internal/command/chart"
	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/source"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/deadlines"
)

type deadlinesOptions struct {
	options
	entry      string
	unresolved bool
}

func parseDeadlinesOptions(args []string) (*deadlinesOptions, error) {
	// Tests have no outlines. They are analysed all the same, so that a lint run's records serve.
	o := &deadlinesOptions{options: options{dir: "."}}
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.Func("C", "", once(&o.dir))
	flags.BoolVar(&o.useSettings, "settings", true, "")
	flags.StringVar(&o.request.Tags, "tags", "", "")
	flags.BoolVar(&o.request.Tests, "test", true, "")
	o.addModelsFlag(flags)
	flags.StringVar(&o.format, "format", "text", "")
	flags.BoolVar(&o.unresolved, "unresolved", false, "")
	setEntry := once(&o.entry)
	flags.Func("entry", "", func(text string) error {
		if plain(text) == "" {
			return errors.New("it needs a part of an entry point's name")
		}
		return setEntry(text)
	})

	var err error
	if o.request.Patterns, err = parseFlags(flags, args); err != nil {
		return nil, err
	}
	if err := o.readSettings(flags); err != nil {
		return nil, err
	}
	o.request.Tags = strings.Join(splitList(o.request.Tags), ",")
	if o.format = plain(o.format); chart.Formats[o.format] == nil {
		return nil, fmt.Errorf("unknown format %q; the formats of deadlines are text, json and html", o.format)
	}
	return o, checkPatterns(o.request.Patterns)
}

// plain returns a text in lower case, with single spaces.
func plain(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }

func showDeadlines(ctx context.Context, args []string) (int, error) {
	o, err := parseDeadlinesOptions(args)
	if err != nil {
		return failed, err
	}
	if err := o.prepare(); err != nil {
		return failed, err
	}
	var entries []*deadlines.Entry
	o.request.Linked = func(program *link.Program) { entries = append(entries, deadlines.Of(program)...) }
	result, err := o.analyse(ctx)
	if err != nil {
		return failed, err
	}
	// The rules' limits on work do not touch an outline.
	result.Gaps = slices.DeleteFunc(result.Gaps, func(g record.Gap) bool { return !isCrash(g) })
	defer o.sayTrouble(result)

	deadlines.Sort(entries)
	if entries, err = o.pick(entries); err != nil {
		return failed, err
	}
	report := &chart.Report{Entries: entries, Trees: o.entry != "", Unresolved: o.unresolved, Dir: o.dir}
	if err := chart.Formats[o.format](report, os.Stdout); err != nil || result.Failures != nil || len(result.Gaps) > 0 {
		return failed, err
	}
	if entries == nil {
		say("there are no entry points in these packages")
	}
	return clean, nil
}

// pick returns the entry points that the user has asked for.
func (o *deadlinesOptions) pick(all []*deadlines.Entry) ([]*deadlines.Entry, error) {
	wanted := plain(o.entry)
	picked := slices.DeleteFunc(slices.Clone(all), func(e *deadlines.Entry) bool { return !strings.Contains(plain(e.Name), wanted) })
	switch {
	case len(picked) > 0 || wanted == "":
		return picked, nil
	case all == nil:
		return nil, fmt.Errorf("no entry point has %q in its name: there are none in these packages", o.entry)
	}
	return nil, fmt.Errorf("no entry point has %q in its name; the nearest are:\n\t%s", o.entry, strings.Join(nearest(all, wanted), "\n\t"))
}

func nearest(entries []*deadlines.Entry, wanted string) []string {
	const shown = 5
	distances := map[string]int{}
	for _, e := range entries {
		// The rest of a longer name counts for little, since a part of it will do.
		name := plain(e.Name)
		distance := levenshtein.ComputeDistance(name, wanted)
		distances[source.Printable(e.Name)] = 4*distance - 3*max(len(name)-len(wanted), 0)
	}
	names := slices.SortedFunc(maps.Keys(distances), func(a, b string) int { return cmp.Or(distances[a]-distances[b], cmp.Compare(a, b)) })
	return names[:min(len(names), shown)]
}
