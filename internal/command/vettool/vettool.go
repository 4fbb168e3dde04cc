// Package vettool is the side of the binary that go vet runs, once for each package.
package vettool

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"go/build"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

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
		err = printIdentity()
	case "-flags":
		runRules()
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
	postponeCollection()
	data, err := os.ReadFile(configFile)
	if err != nil {
		return err
	}
	var cfg unitchecker.Config
	if err := json.Unmarshal(data, &cfg); err != nil {
		return fmt.Errorf("%s: %w", configFile, err)
	}

	origin := record.Origin(cfg.ImportPath, cfg.ModulePath, inGOROOT(&cfg))
	origins, forCommand := wantedOrigins(args)
	withTests := slices.Contains(args, "-"+record.TestsFlag+"=true")
	wanted := !cfg.VetxOnly || slices.Contains(origins, origin) && (!withTests || !lacksItsTests(&cfg))
	switch {
	case !wanted && origin == record.Std:
		// The standard library is modelled, and has no facts. An empty file says so.
		return os.WriteFile(cfg.VetxOutput, nil, 0o666)
	case forCommand && wanted:
		return runAloud(configFile, cfg, recorder(&cfg))
	case forCommand:
		return runAloud(configFile, cfg, crashRecorder(&cfg))
	case wanted:
		runRules()
	default:
		// Given the rules, unitchecker would run them all and drop their findings.
		unitchecker.Run(configFile, []*analysis.Analyzer{engine})
	}
	return nil
}

// runAloud changes the configuration first, since unitchecker keeps
// an analyzer's errors to itself if only facts are wanted.
func runAloud(configFile string, cfg unitchecker.Config, a *analysis.Analyzer) error {
	cfg.VetxOnly = false
	data, err := json.Marshal(cfg)
	if err := errors.Join(err, os.WriteFile(configFile, data, 0o666)); err != nil {
		return err
	}
	unitchecker.Run(configFile, []*analysis.Analyzer{a})
	return nil
}

// lacksItsTests reports whether the package has tests, and this is a copy without them.
func lacksItsTests(cfg *unitchecker.Config) bool {
	if slices.ContainsFunc(cfg.GoFiles, isTest) {
		return false
	}
	pkg, err := build.ImportDir(cfg.Dir, 0)
	return err == nil && len(pkg.TestGoFiles) > 0
}

func inGOROOT(cfg *unitchecker.Config) bool {
	rel, err := filepath.Rel(filepath.Join(os.Getenv("GOROOT"), "src"), cfg.Dir)
	return cfg.ModulePath == "" && err == nil && filepath.IsLocal(rel)
}

func wantedOrigins(args []string) ([]string, bool) {
	for _, arg := range args {
		if list, ok := strings.CutPrefix(arg, "-"+record.OriginsFlag+"="); ok {
			return strings.Split(list, ","), true
		}
	}
	return nil, false
}

// runRules is an ordinary vet tool.
func runRules() {
	rules := passes.Analyzers()
	flag.BoolFunc("strict", "also report notes", func(value string) error {
		for _, rule := range rules {
			if err := rule.Flags.Set("strict", value); err != nil {
				return err
			}
		}
		return nil
	})
	// go vet passes on only the flags that the tool declares.
	for _, name := range []string{record.OriginsFlag, record.TestsFlag, record.AttemptFlag} {
		flag.String(name, "", "for the cancellint command's own use")
	}
	unitchecker.Main(inTurn(rules)...)
}
