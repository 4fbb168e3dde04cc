// Package vettool is the side of the binary that go vet runs, once for each package.
package vettool

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/cancellint/cancellint/internal/command/toolchain"
	"github.com/cancellint/cancellint/internal/engine/promise"
	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/passes"
)

// Invoked reports whether the arguments are those of go vet's protocol.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return last == "-V=full" || last == "-flags" || filepath.Base(last) == "vet.cfg"
}

// Main answers go vet, and exits.
func Main(args []string) {
	log.SetFlags(0)
	log.SetPrefix("cancellint: ")
	var err error
	switch last := args[len(args)-1]; last {
	case "-V=full":
		// go vet asks this once, before any package, and shows an error.
		if err = toolchain.Check(os.Getenv("GOVERSION")); err == nil {
			err = printIdentity()
		}
	case "-flags":
		runRules(passes.Analyzers())
	default:
		err = runUnit(last, args)
	}
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(0)
}

// printIdentity prints the tool's part of the cache key. unitchecker's own
// answer starts with the binary's path, and go vet rejects it if that has a space.
func printIdentity() error {
	path, err := os.Executable()
	if err != nil {
		return err
	}
	binary, err := os.Open(path)
	if err != nil {
		return err
	}
	defer binary.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, binary); err != nil {
		return err
	}
	_, err = fmt.Printf("cancellint version devel buildID=%x\n", hash.Sum(nil))
	return err
}

func runUnit(configFile string, args []string) error {
	defer explainNewerExportData()
	u, err := readUnit(configFile)
	if err != nil {
		return err
	}
	origins, forCommand := wantedOrigins(args)
	fixing := slices.Contains(args, "-fix")

	// The cache does not record that only facts were wanted, so a package that
	// may be asked for later gets its findings at once.
	var wanted bool
	switch {
	case !u.VetxOnly:
		wanted = true
	case forCommand:
		withTests := slices.Contains(args, "-"+record.TestsFlag+"=true")
		wanted = u.isFrom(origins) && (!withTests || !u.lacksItsTests())
	case !fixing: // a fix would land in a package that the user did not name
		wanted = u.inMainModule() && !u.lacksItsTests()
	}

	if !wanted && (u.origin() == record.Std || !u.isFrom(origins) && u.holdsOnlyMessages()) {
		return u.skip(forCommand)
	}
	// Only runRules parses flags, and a dependency's facts rest on the models too.
	if err := promise.DeclareFlag(strings.Join(flagValues(args, record.ModelsFlag), ",")); err != nil {
		return fmt.Errorf("-%s: %w", record.ModelsFlag, err)
	}
	switch {
	case forCommand && wanted:
		return u.drive(recorder(&u.Config), wanted)
	case forCommand:
		return u.drive(importRecorder(&u.Config, u.isFrom(origins)), wanted)
	case !wanted:
		// Given the rules, unitchecker would run them all and drop their findings.
		unitchecker.Run(configFile, []*analysis.Analyzer{engine})
		return nil
	}
	rules := passes.Analyzers()
	if fixing {
		rules = u.withOwnFixing(rules, slices.Contains(args, "-diff"))
	}
	if err := u.saveAloud(); err != nil {
		return err
	}
	runRules(rules)
	return nil
}

// explainNewerExportData catches the importer's panic on a package from a later compiler.
func explainNewerExportData() {
	switch cause := recover(); {
	case cause == nil:
	case strings.Contains(fmt.Sprint(cause), "export data version"):
		log.Fatalf("%v; %s", cause, toolchain.Rebuild)
	default:
		panic(cause)
	}
}

func wantedOrigins(args []string) ([]string, bool) {
	lists := flagValues(args, record.OriginsFlag)
	return strings.Split(strings.Join(lists, ","), ","), lists != nil
}

// flagValues takes each way to write a flag, since go vet passes on what the user typed.
func flagValues(args []string, name string) (values []string) {
	for i, arg := range args[:len(args)-1] {
		switch given, value, joined := strings.Cut(arg, "="); {
		case given != "-"+name && given != "--"+name:
		case joined:
			values = append(values, value)
		default:
			values = append(values, args[i+1])
		}
	}
	return values
}

// runRules is an ordinary vet tool.
func runRules(rules []*analysis.Analyzer) {
	flag.BoolFunc("strict", "also report notes", func(value string) error {
		for _, rule := range rules {
			if err := rule.Flags.Set("strict", value); err != nil {
				return err
			}
		}
		return nil
	})
	flag.String(record.ModelsFlag, "", "what your own functions promise, as \"cancellint models\" prints it")
	// go vet passes on only the flags that the tool declares.
	for _, name := range []string{record.OriginsFlag, record.TestsFlag, record.AttemptFlag} {
		flag.String(name, "", "for the cancellint command's own use")
	}
	unitchecker.Main(inTurn(rules)...)
}
