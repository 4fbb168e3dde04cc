package cli

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/command/settings"
	"github.com/cancellint/cancellint/internal/finding/source"
)

// readSettings gives the values of the settings file to those of the parsed flags that the user has left out.
func (o *options) readSettings(flags *flag.FlagSet) error {
	file, err := o.findSettings()
	if file == "" {
		return err
	}
	all, err := settings.Read(file)
	if err != nil {
		return fmt.Errorf("%s: %w", source.Short(o.dir, file), err)
	}
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	given["baseline"] = given["baseline"] || given["write-baseline"]

	spare := new(options).flagSet() // checks the values that this run has no use for
	o.modelLines = map[string]string{}
	var tags string
	for _, s := range all {
		switch {
		case s.Key == "tags": // the flag keeps only its last value
			tags += " " + s.Value
			s.Value = tags
		case s.Key == "baseline" && s.Value != "" && !filepath.IsAbs(s.Value):
			s.Value = source.Short(o.dir, filepath.Join(filepath.Dir(file), s.Value))
		case s.Key == settings.ModelsKey && !given[s.Key]:
			_, function, _ := strings.Cut(s.Value, "=")
			o.modelLines[function] = fmt.Sprintf("%s: line %d", source.Short(o.dir, file), s.Line)
		}
		target := flags
		if given[s.Key] || flags.Lookup(s.Key) == nil {
			target = spare
		}
		if err := target.Set(s.Key, s.Value); err != nil {
			return fmt.Errorf("%s: line %d: %s: %w", source.Short(o.dir, file), s.Line, s.Key, err)
		}
	}
	if !given["exclude"] {
		o.exclusionsFrom = filepath.Dir(file)
	}
	if given["enable"] && !given["disable"] {
		o.disable = slices.DeleteFunc(o.disable, func(rule string) bool { return slices.Contains(o.enable, rule) })
	}
	o.settingsFile = file
	return nil
}

// findSettings keeps the user's spelling of a directory, unless a symbolic link in it would hide the file.
func (o *options) findSettings() (file string, err error) {
	if !o.useSettings {
		return "", nil
	}
	if o.dir, err = filepath.Abs(o.dir); err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(o.dir)
	if err != nil {
		return "", nil // entering the directory will fail, and say why
	}
	if file, err = settings.Find(resolved); file == "" {
		return "", err
	}
	up, _ := filepath.Rel(resolved, filepath.Dir(file)) // both are absolute
	spelled := filepath.Join(o.dir, up)
	if dir, err := filepath.EvalSymlinks(spelled); err == nil && dir == filepath.Dir(file) {
		return filepath.Join(spelled, settings.Name), nil
	}
	o.dir = resolved
	return file, nil
}

func printSchema(args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("schema takes no arguments; it prints the JSON schema of %s", settings.Name)
	}
	schema, err := settings.Schema()
	if err == nil {
		_, err = os.Stdout.Write(schema)
	}
	return err
}
