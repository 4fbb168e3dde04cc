package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/bmatcuk/doublestar/v4"

	"github.com/cancellint/cancellint/internal/command/revision"
	"github.com/cancellint/cancellint/internal/finding/baseline"
	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/finding/source"
	"github.com/cancellint/cancellint/internal/manual"
	"github.com/cancellint/cancellint/passes"
)

// A filter picks the findings that the user wants. It works on the results of
// the analysis, so a change to it costs no new analysis.
type filter struct {
	enable, disable ruleList
	strict          bool
	exclusions      []string
	exclusionsFrom  string // the directory that they start from, if it is not the working one
	known           *baseline.Baseline
	base            *revision.Base
}

// apply takes dir for the directory that exclusions start from.
func (c *filter) apply(ctx context.Context, dir string, findings []record.Finding) ([]record.Finding, error) {
	wanted := slices.DeleteFunc(slices.Clone(findings), func(f record.Finding) bool {
		return !c.isDue(f) || c.excludes(dir, f.File)
	})
	if c.base == nil {
		return c.known.New(wanted), nil
	}
	// Each sees all the findings. Else both would know one defect, and one of them spend that on its copy.
	old, err := c.base.Had(ctx, wanted)
	if err != nil {
		return nil, err
	}
	var fresh []record.Finding
	for i, listed := range c.known.Lists(wanted) {
		if !listed && !old[i] {
			fresh = append(fresh, wanted[i])
		}
	}
	return fresh, nil
}

func (c *filter) isDue(f record.Finding) bool {
	if f.Rule == report.DirectiveRule {
		return f.While == nil || slices.ContainsFunc(f.While, c.isOn)
	}
	return c.isOn(f.Rule) && (c.strict || f.Level > report.Note)
}

func (c *filter) isOn(rule string) bool {
	return (c.enable == nil || slices.Contains(c.enable, rule)) && !slices.Contains(c.disable, rule)
}

func (c *filter) hasRule() bool {
	return slices.ContainsFunc(passes.Pages(), func(p manual.Page) bool { return c.isOn(p.Name) })
}

// addExclusion reads a glob as .gitignore does: one with no slash before its
// end matches at any depth, and one that matches a directory matches all in it.
func (c *filter) addExclusion(glob string) error {
	glob = strings.TrimSuffix(filepath.ToSlash(strings.TrimSpace(glob)), "/")
	if glob == "" || !doublestar.ValidatePattern(glob) {
		return errors.New("it is not a valid glob")
	}
	if strings.Contains(glob, ",") && !strings.ContainsAny(glob, "{[") { // it may yet be a file's name
		say("-exclude takes %q for one glob; to give several, repeat the flag", glob)
	}
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	c.exclusions = append(c.exclusions, path.Clean(strings.TrimSuffix(glob, "/...")))
	return nil
}

func (c *filter) excludes(dir, file string) bool {
	dir = cmp.Or(c.exclusionsFrom, dir)
	name := filepath.ToSlash(source.Short(dir, file))
	return slices.ContainsFunc(c.exclusions, func(glob string) bool {
		glob = from(dir, glob)
		return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**", name)
	})
}

// from returns a glob as seen from dir. A leading slash stands for dir, save in
// the full path of something inside it, as $PWD/legacy gives.
func from(dir, glob string) string {
	anchored := strings.TrimPrefix(glob, "/")
	inside, isFullPath := strings.CutPrefix(glob, filepath.ToSlash(dir)+"/")
	if !isFullPath || inside == "**" {
		return anchored
	}
	top, _, _ := strings.Cut(anchored, "/")
	if _, err := os.Lstat(filepath.Join(dir, top)); err == nil { // a checkout at /app with a folder app of its own
		return anchored
	}
	return inside
}

// A ruleList is the value of a flag that names rules.
type ruleList []string

func (l *ruleList) String() string { return strings.Join(*l, ",") }

func (l *ruleList) Set(value string) error {
	for _, name := range splitList(value) {
		if strings.EqualFold(name, report.DirectiveRule) {
			return errors.New("findings about directives cannot be switched on or off; mend or remove the directive")
		}
		page, err := lookupRule(name)
		if err != nil {
			return err
		}
		*l = append(*l, page.Name)
	}
	return nil
}

func lookupRule(name string) (manual.Page, error) {
	lower := strings.ToLower(strings.TrimSpace(name))
	if page, ok := passes.Page(lower); ok {
		return page, nil
	}
	nearest := slices.MinFunc(passes.Pages(), func(a, b manual.Page) int {
		return levenshtein.ComputeDistance(lower, a.Name) - levenshtein.ComputeDistance(lower, b.Name)
	})
	return manual.Page{}, fmt.Errorf("unknown rule %q (the nearest is %s)", name, nearest.Name)
}
