package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"text/tabwriter"

	"github.com/cancellint/cancellint/internal/command/gopls"
	"github.com/cancellint/cancellint/internal/finding/directive"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/passes"
)

func explain(args []string) error {
	names, err := parseFlags(flag.NewFlagSet("", flag.ContinueOnError), args)
	switch {
	case err != nil:
		return err
	case len(names) == 0:
		return listRules()
	case len(names) > 1:
		return errors.New("explain takes one rule at a time")
	case strings.EqualFold(names[0], report.DirectiveRule):
		_, err = fmt.Print(report.DirectiveHelp)
		return err
	case strings.EqualFold(names[0], directive.Skipped):
		_, err = fmt.Print(report.SkippedHelp)
		return err
	case strings.EqualFold(names[0], report.ModelRule):
		_, err = fmt.Print(report.ModelHelp())
		return err
	case strings.EqualFold(names[0], report.CrashRule):
		_, err = fmt.Print(report.CrashHelp)
		return err
	}
	page, err := lookupRule(names[0])
	if err != nil {
		return err
	}
	_, err = fmt.Print(page.Text())
	return err
}

func listRules() error {
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, page := range passes.Pages() {
		fmt.Fprintf(w, "%s\t%s\n", page.Name, page.Summary)
	}
	return w.Flush()
}

func buildGopls(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	output := flags.String("o", "", "")
	rest, err := parseFlags(flags, args)
	if err != nil {
		return err
	}
	if *output == "" || rest != nil {
		return errors.New("usage: cancellint gopls -o FILE")
	}
	if err := gopls.Build(ctx, *output, os.Stderr); err != nil {
		return err
	}
	say("wrote %s; have your editor run it in place of gopls (in VS Code, by the setting go.alternateTools)", *output)
	return nil
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func versionLine() string {
	return fmt.Sprintf("cancellint %s %s %s/%s", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
