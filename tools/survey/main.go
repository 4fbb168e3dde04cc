// Command survey prints what "cancellint -strict -test=false -format json" would,
// without compiling anything. That makes a sample of many repositories affordable.
//
//	survey -store DIR [MODULE]…
//
// Each MODULE is the folder of a module, by default the working directory. It
// is analysed whole, unless -only names packages. The types and facts of
// dependencies are kept in DIR, which must be emptied when the engine changes.
package main

import (
	"cmp"
	"errors"
	"flag"
	"io"
	"log"
	"os"

	"github.com/cancellint/cancellint/internal/command/render"
	"github.com/cancellint/cancellint/tools/inprocess"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("survey: ")
	store := flag.String("store", "", "keep dependencies in this `folder`")
	only := flag.String("only", "", "analyse only the packages that match this `pattern`")
	flag.Parse()
	if *store == "" {
		log.Fatal("name a folder with -store")
	}
	dir, err := os.Getwd()
	if err != nil {
		log.Fatal(err)
	}
	modules := flag.Args()
	if len(modules) == 0 {
		modules = []string{dir}
	}
	if err := survey(os.Stdout, dir, *store, *only, modules); err != nil {
		log.Fatal(err)
	}
}

// survey prints all that it can, with file names as seen from dir, and then returns what it had to leave out.
func survey(out io.Writer, dir, store, only string, modules []string) error {
	report := &render.Report{Dir: dir}
	var failures []error
	for _, module := range modules {
		program, err := inprocess.Load(module, false, cmp.Or(only, "./..."))
		if err == nil {
			err = program.StoreIn(store)
		}
		if err != nil {
			failures = append(failures, err)
			continue
		}
		findings, left := program.Lint(only == "")
		report.Findings, failures = append(report.Findings, findings...), append(failures, left...)
	}
	return errors.Join(append(failures, render.Formats["json"](report, out))...)
}
