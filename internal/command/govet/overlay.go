package govet

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/finding/source"
)

// An overlayFile is the argument of the go command's -overlay flag. It maps a
// file to the one that stands in for it, or to "" if it is to seem deleted.
type overlayFile struct{ Replace map[string]string }

// standIns starts the name of each directory that holds a stand-in of ours.
const standIns = "cancellint-stand-in"

// original undoes the renaming of a package's file by Request.Overlay. It goes by the name
// alone, since the cache replays a record for the same contents when they are on disk.
func original(file string) string {
	if strings.HasPrefix(filepath.Base(filepath.Dir(file)), standIns) {
		return filepath.Base(file)
	}
	return file
}

// withoutStandIns has a message name the files that ours stand in for, as seen from dir.
func (g *goCommand) withoutStandIns(dir, message string) string {
	for file, standIn := range g.replaced {
		if original(standIn) != standIn {
			message = strings.NewReplacer(standIn, source.Short(dir, file), source.Short(g.dir, standIn), source.Short(dir, file)).Replace(message)
		}
	}
	return message
}

// startOverlay lays the contents over the user's own overlay, since the go command takes only one.
func (g *goCommand) startOverlay(contents map[string][]byte) error {
	g.replaced = map[string]string{}
	if name := goFlag(g.GOFLAGS, "overlay"); name != "" {
		if err := g.readOverlay(name); err != nil {
			return fmt.Errorf("-overlay in GOFLAGS: %w", err)
		}
	}
	for file, content := range contents {
		if err := g.replace(file, content); err != nil {
			return err
		}
	}
	return g.saveOverlay()
}

// readOverlay makes the names absolute, so that they hold in the directory of any module.
func (g *goCommand) readOverlay(name string) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	var overlay overlayFile
	if err := json.Unmarshal(data, &overlay); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	for file, standIn := range overlay.Replace {
		if file, err = filepath.Abs(file); err == nil && standIn != "" {
			standIn, err = filepath.Abs(standIn)
		}
		if err != nil {
			return err
		}
		g.replaced[file] = standIn
	}
	return nil
}

// replace takes effect with saveOverlay.
func (g *goCommand) replace(file string, content []byte) error {
	if content == nil {
		g.replaced[file] = ""
		return nil
	}
	dir, err := os.MkdirTemp(g.scratch, standIns)
	if err != nil {
		return err
	}
	standIn := filepath.Join(dir, filepath.Base(file))
	for name, users := range maps.Clone(g.replaced) {
		if users == file { // the file is itself a stand-in
			g.replaced[name] = standIn
		}
	}
	g.replaced[file] = standIn
	return os.WriteFile(standIn, content, 0o666)
}

func (g *goCommand) saveOverlay() error {
	if len(g.replaced) == 0 {
		return nil
	}
	name := filepath.Join(g.scratch, "overlay.json")
	if flag := "-overlay=" + name; !slices.Contains(g.flags, flag) {
		g.flags = append(g.flags, flag)
	}
	data, err := json.Marshal(overlayFile{g.replaced})
	return errors.Join(err, os.WriteFile(name, data, 0o666))
}

// hideTests makes the go command blind to the packages' test files, since go
// vet has no flag to leave them out. It allows that only outside the module cache.
func (g *goCommand) hideTests(packages []*pkg) error {
	for _, p := range packages {
		if within(g.GOMODCACHE, p.Dir) {
			continue
		}
		for _, name := range slices.Concat(p.TestGoFiles, p.XTestGoFiles) {
			g.replaced[filepath.Join(p.Dir, name)] = ""
		}
		p.TestGoFiles, p.XTestGoFiles = nil, nil
	}
	return g.saveOverlay()
}

var goFlagsWord = regexp.MustCompile(`'([^']*)'|"([^"]*)"|(\S+)`)

// goFlag returns the value that GOFLAGS gives to a flag.
func goFlag(goFlags, name string) (value string) {
	for _, word := range goFlagsWord.FindAllStringSubmatch(goFlags, -1) {
		if v, ok := strings.CutPrefix(strings.TrimLeft(strings.Join(word[1:], ""), "-"), name+"="); ok {
			value = v
		}
	}
	return value
}

// within reports whether the path is the directory, or lies under it.
func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}
