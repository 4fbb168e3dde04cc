//go:build unix

// Command ratio measures cancellint against a vet tool that does nothing.
// Run it in a checkout of cancellint, from which it builds both:
//
//	go run ./tools/ratio [-rounds N] DIR [packages]
//
// DIR is any module's folder, and the packages are ./... by default.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"text/tabwriter"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("ratio: ")
	rounds := flag.Int("rounds", 5, "how many times to run each tool")
	flag.Parse()
	if flag.NArg() == 0 || *rounds < 1 {
		log.Fatal("usage: ratio [-rounds N] DIR [packages]")
	}
	work := workload{flag.Arg(0), flag.Args()[1:]}
	if len(work.patterns) == 0 {
		work.patterns = []string{"./..."}
	}
	if err := compare(os.Stdout, work, *rounds); err != nil {
		log.Fatal(err)
	}
}

func compare(out io.Writer, work workload, rounds int) error {
	if _, err := os.Stat(work.dir); err != nil {
		return err
	}
	bin, err := os.MkdirTemp("", "ratio")
	if err != nil {
		return err
	}
	defer os.RemoveAll(bin)

	log.Print("compiling the packages")
	if err := work.compile(); err != nil {
		return err
	}
	trials := map[*tool][]trial{}
	order := []*tool{floor, cancellint}
	for round := range rounds {
		for _, t := range order {
			result, err := t.trial(bin, work)
			if err != nil {
				return err
			}
			log.Printf("round %d of %d: %s took %.2f s of CPU", round+1, rounds, t.name, result.cold.cpu)
			trials[t] = append(trials[t], result)
		}
		slices.Reverse(order) // so that neither always runs on a warmer machine
	}
	return printTable(out, trials[floor], trials[cancellint])
}

func printTable(out io.Writer, theirs, ours []trial) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "median of %d\tfloor\tcancellint\tratio\n", len(ours))
	for _, row := range []struct {
		name string
		of   func(trial) float64
	}{
		{"cold analysis, CPU s", func(t trial) float64 { return t.cold.cpu }},
		{"cold analysis, wall s", func(t trial) float64 { return t.cold.wall }},
		{"unchanged rerun, CPU s", func(t trial) float64 { return t.rerun.cpu }},
		{"unchanged rerun, wall s", func(t trial) float64 { return t.rerun.wall }},
		{"largest process, MB", func(t trial) float64 { return max(t.cold.megabytes, t.rerun.megabytes) }},
	} {
		a, b := median(theirs, row.of), median(ours, row.of)
		fmt.Fprintf(w, "%s\t%.2f\t%.2f\t%.2f\n", row.name, a, b, b/a)
	}
	return w.Flush()
}

func median(trials []trial, of func(trial) float64) float64 {
	var values []float64
	for _, t := range trials {
		values = append(values, of(t))
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
