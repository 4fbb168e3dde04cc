package cli

import (
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/cancellint/cancellint/internal/command/govet"
	"github.com/cancellint/cancellint/internal/engine/promise"
)

func (o *options) addModelsFlag(flags *flag.FlagSet) {
	o.request.Models = promise.Set{}
	flags.Var(o.request.Models, "models", "")
}

// checkModels adds to a result what is wrong with the user's models. One that does not fit its function
// spoils the analysis. One that matches nothing may be meant for another platform, and changes no status.
func (o *options) checkModels(result *govet.Result) {
	sawAll := o.coversSettings() && result.Failures == nil
	for _, name := range o.request.Models.Names() {
		where := "-models: "
		if line, ok := o.modelLines[name]; ok {
			where = line + ": models: "
		}
		switch match, seen := result.Matches[name]; {
		case !seen && sawAll:
			result.Note("%s%s matches nothing: neither these packages nor their imports have such an import path", where, name)
		case match.Problem == "":
		case match.Found:
			result.Failures = append(result.Failures, errors.New(where+match.Problem))
		default:
			result.Note("%s%s", where, match.Problem)
		}
	}
}

// coversSettings reports whether the run is of all the code that the models are for.
func (o *options) coversSettings() bool {
	if len(o.modelLines) == 0 {
		return true // they were given for this run
	}
	isTree := o.request.Patterns == nil || slices.Equal(o.request.Patterns, []string{"./..."})
	return isTree && o.dir == filepath.Dir(o.settingsFile)
}

// printModels prints the settings file's models as the value of a flag, for the hosts that do not read the file.
func printModels(args []string) error {
	o := &options{dir: ".", useSettings: true}
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.Func("C", "", once(&o.dir))
	o.addModelsFlag(flags)
	rest, err := parseFlags(flags, args)
	if err != nil {
		return err
	}
	if rest != nil {
		return errors.New("usage: cancellint models [-C DIR]")
	}
	if err := o.readSettings(flags); err != nil {
		return err
	}
	if err := o.prepare(); err != nil {
		return err
	}
	_, err = fmt.Println(o.request.Models)
	return err
}
