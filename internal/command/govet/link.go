package govet

import (
	"fmt"
	"go/build"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/command/rehear"
	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// A gathering is what a job has gathered for the link.
type gathering struct {
	units   map[string]link.Unit // by import path
	pending []record.Finding     // that the whole program may change
}

// takeOutline keeps the outline of a package that was asked for, if p is not nil, or of one of the user's that it imports.
func (j *job) takeOutline(unit record.Unit, p *pkg) {
	if _, known := j.units[unit.Package]; known || unit.Outline == nil {
		return
	}
	linked := link.Unit{Module: unit.Module}
	if p != nil {
		linked.Dir = p.Dir
	} else if root := j.moduleDirs()[unit.Module]; root != "" {
		linked.Dir = filepath.Join(root, strings.TrimPrefix(unit.Package, unit.Module))
	} else {
		return
	}
	var err error
	if linked.Package, err = outline.Decode(unit.Outline); err != nil {
		j.fail(fmt.Errorf("the cached record of %s is damaged; run go clean -cache: %w", unit.Package, err))
		return
	}
	j.units[unit.Package] = linked
}

// moduleDirs returns where the job's own modules lie, by their paths.
func (j *job) moduleDirs() map[string]string {
	if j.modules != nil {
		return j.modules
	}
	j.modules = map[string]string{}
	for _, root := range j.mainModules() {
		if mod, err := readModule(root); err == nil {
			j.modules[mod.Module.Mod.Path] = root
		}
	}
	return j.modules
}

// mainModules returns the directories of the modules whose code can call the job's packages.
func (j *job) mainModules() []string {
	if j.inWorkspace() {
		listed, _ := workspaceModules(j.GOWORK)
		return listed
	}
	return []string{moduleRoot(j.dir)}
}

// isWhole reports whether the job has an outline of every package in its modules.
func (j *job) isWhole() bool {
	isBroken := func(p *pkg) bool { return p.Error != nil }
	if slices.ContainsFunc(j.listed, isBroken) || len(j.missing(j.packages)) > 0 {
		return false
	}
	return !slices.ContainsFunc(j.mainModules(), func(root string) bool { return !j.covers(root) })
}

// covers reports whether the job's patterns name all of the module at root.
func (j *job) covers(root string) bool {
	i := slices.IndexFunc(j.listed, func(p *pkg) bool { return sameFile(p.Module.Dir, root) })
	if i < 0 {
		return false
	}
	module := j.listed[i].Module
	return slices.ContainsFunc(j.patterns, func(pattern string) bool {
		top, isTree := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
		if build.IsLocalImport(top) {
			top = filepath.Join(j.dir, top)
		}
		return pattern == "work" || isTree && (top == module.Path || within(top, module.Dir))
	})
}

// link joins the job's outlines, and has its findings decided with the whole program as evidence.
func (j *job) link() {
	program := link.Link(slices.Collect(maps.Values(j.units)), j.isWhole())
	j.Findings = append(j.Findings, rehear.All(program, j.pending, j.Findings)...)
	if j.Linked != nil {
		j.Linked(program)
	}
	j.gathering = gathering{}
}
