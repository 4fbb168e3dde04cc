// Package cli is the cancellint command.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/cancellint/cancellint/internal/command/memory"
	"github.com/cancellint/cancellint/internal/command/vettool"
	"github.com/cancellint/cancellint/internal/finding/source"
)

// The exit statuses.
const (
	clean       = 0
	found       = 1
	failed      = 2
	interrupted = 130 // as a shell reports Ctrl-C
)

// Main runs the command, or the vet tool if go vet is the caller, and returns the exit status.
func Main(args []string) int {
	memory.Pace()
	if vettool.Invoked(args) {
		vettool.Main(args)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	status, err := dispatch(ctx, args)
	switch {
	case ctx.Err() != nil:
		say("interrupted")
		return interrupted
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(usage)
		return clean
	case err != nil:
		say("%v", err)
		return failed
	}
	return status
}

func dispatch(ctx context.Context, args []string) (int, error) {
	if len(args) > 0 {
		switch args[0] {
		case "help":
			return clean, flag.ErrHelp
		case "version", "-version", "--version":
			_, err := fmt.Println(versionLine())
			return clean, err
		case "explain":
			return clean, explain(args[1:])
		case "deadlines":
			return showDeadlines(ctx, args[1:])
		case "models":
			return clean, printModels(args[1:])
		case "schema":
			return clean, printSchema(args[1:])
		case "gopls":
			return clean, buildGopls(ctx, args[1:])
		}
	}
	o, err := parseOptions(args)
	if err != nil {
		return failed, err
	}
	return lint(ctx, o)
}

// say prints on standard error. Any argument may hold the user's text: a string is kept to one line, and an error to its own.
func say(format string, args ...any) {
	args = slices.Clone(args)
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = source.Printable(text)
		}
	}
	passOn("cancellint: " + fmt.Sprintf(format, args...))
}

// passOn prints lines on standard error that another program may have written.
func passOn(lines string) { fmt.Fprintln(os.Stderr, source.PrintableLines(lines)) }

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
