package govet

import (
	"context"
	"errors"
	"fmt"
	"go/build"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// plan returns the jobs, with their packages listed.
func (r *run) plan(ctx context.Context) ([]*job, error) {
	if len(r.Patterns) > 0 {
		return r.planPatterns(ctx, r.Patterns)
	}
	// A go.mod here that asks for a toolchain that cannot be had must not stop the modules below.
	here := &goCommand{dir: r.top, env: append(slices.Clip(r.Env), "GOTOOLCHAIN=local")}
	if err := here.readSettings(ctx); err != nil {
		return nil, err
	}
	if here.GOMOD == "" { // modules are switched off
		return r.planPatterns(ctx, []string{"./..."})
	}
	dirs, errs := r.modulesUnder(r.top, here.settings)
	for _, err := range errs {
		r.fail(err)
	}
	return r.planModules(ctx, r.withWorkspaceModules(dirs, here.GOWORK)), nil
}

// withWorkspaceModules adds, at the top of a workspace that is no module, those that lie elsewhere.
func (r *run) withWorkspaceModules(dirs []string, goWork string) []string {
	if filepath.Dir(goWork) != r.top || hasFile(r.top, "go.mod") {
		return dirs
	}
	listed, _ := workspaceModules(goWork) // the go command tells of a broken go.work
	for _, dir := range listed {
		known := slices.ContainsFunc(dirs, func(d string) bool { return sameFile(d, dir) })
		if !known && hasFile(dir, "go.mod") && !r.Excluded(dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// planPatterns leaves the meaning of the patterns to the go command.
func (r *run) planPatterns(ctx context.Context, patterns []string) ([]*job, error) {
	g, err := newGoCommand(ctx, &r.Request, r.top)
	if err != nil {
		return nil, err
	}
	j := r.newJob(g)
	j.patterns = patterns
	if r.MayBeAbsent && g.GOMOD == os.DevNull && !g.inWorkspace() {
		return nil, nil
	}
	if err := j.list(ctx); err != nil {
		return nil, errors.Join(err, j.adviseOnPatterns())
	}
	if advice := j.adviseOnPatterns(); advice != nil && !r.MayBeAbsent {
		r.fail(advice)
	}
	return []*job{j}, nil
}

// planModules makes a job for each workspace, and one for each module that is in none.
func (r *run) planModules(ctx context.Context, dirs []string) (jobs []*job) {
	var planned []*job
	for _, dir := range dirs {
		g, err := commandForModule(ctx, &r.Request, dir)
		if err != nil {
			r.fail(fmt.Errorf("in %s: %w", r.short(dir), err))
			continue
		}
		if g.inWorkspace() { // which can be used from anywhere, and its messages then suit the user
			g.dir, g.env = r.top, append(g.env, "GOWORK="+g.GOWORK)
		}
		j := r.newJob(g)
		if i := slices.IndexFunc(planned, func(other *job) bool { return g.inWorkspace() && other.GOWORK == g.GOWORK }); i >= 0 {
			j = planned[i]
		} else {
			planned = append(planned, j)
		}
		j.roots = append(j.roots, dir)
	}
	for _, j := range planned {
		j.tellOfDropped()
		err := j.list(ctx)
		if err == nil {
			jobs = append(jobs, j)
			continue
		}
		j.failHere(err)
		if j.inWorkspace() {
			jobs = append(jobs, r.planAlone(ctx, j.roots)...)
		}
	}
	return jobs
}

// planAlone rescues the modules of a workspace that the go command refuses.
func (r *run) planAlone(ctx context.Context, dirs []string) (jobs []*job) {
	for _, dir := range dirs {
		g, err := newGoCommand(ctx, &r.Request, dir, "GOWORK=off")
		if err != nil {
			r.fail(fmt.Errorf("in %s: %w", r.short(dir), err))
			continue
		}
		j := r.newJob(g)
		j.roots = []string{dir}
		if err := j.list(ctx); err != nil {
			j.failHere(err)
			continue
		}
		jobs = append(jobs, j)
	}
	return jobs
}

func (r *run) newJob(g *goCommand) *job {
	r.commands = append(r.commands, g)
	return &job{run: r, goCommand: g}
}

// tellOfDropped names the modules that go.work lists in vain. One that has a go.mod fails by itself.
func (j *job) tellOfDropped() {
	if j.MayBeAbsent {
		return
	}
	for _, dir := range slices.Sorted(maps.Keys(j.dropped)) {
		if !hasFile(dir, "go.mod") && within(j.top, dir) && !j.Excluded(dir) {
			j.fail(fmt.Errorf("%s lists %s, which has no go.mod", j.short(j.GOWORK), j.short(dir)))
		}
	}
}

// adviseOnPatterns says what to run for a directory whose modules the go command does not see from here.
func (j *job) adviseOnPatterns() error {
	for _, pattern := range j.Patterns {
		dir := strings.TrimSuffix(filepath.ToSlash(pattern), "/...")
		switch {
		case build.IsLocalImport(dir):
			dir = filepath.Join(j.top, dir)
		case !filepath.IsAbs(dir):
			continue
		}
		if slices.ContainsFunc(j.listed, func(p *pkg) bool { return p.Dir != "" && within(dir, p.Dir) && (p.Error == nil || p.Module.Main) }) {
			continue
		}
		if modules, _ := j.modulesUnder(dir, j.settings); !slices.ContainsFunc(modules, j.isOutOfSight) {
			continue
		}
		command := "cancellint"
		if dir != j.top {
			command += " -C " + j.short(dir)
		}
		return fmt.Errorf("%s does not reach the modules there; to analyse them all, run with no pattern: %s", pattern, command)
	}
	return nil
}

func (j *job) isOutOfSight(dir string) bool {
	if j.inWorkspace() && moduleRoot(dir) == moduleRoot(j.top) {
		return !j.workspaceTakes(moduleRoot(dir))
	}
	return moduleRoot(dir) != moduleRoot(j.top)
}

// tellTwinsApart keeps a baseline's line for one module from accepting a finding in another
// of the same path, as copies of an example often have. The module that the user is in keeps its name.
func (r *run) tellTwinsApart(jobs []*job) {
	homes := map[string]map[string]bool{}
	var all []*pkg
	for _, j := range jobs {
		all = append(all, j.packages...)
	}
	for _, p := range all {
		if homes[p.Module.Path] == nil {
			homes[p.Module.Path] = map[string]bool{}
		}
		homes[p.Module.Path][p.Module.Dir] = true
	}
	for _, p := range all {
		if len(homes[p.Module.Path]) > 1 && !within(p.Module.Dir, r.top) {
			p.alias = filepath.ToSlash(r.short(p.Dir))
		}
	}
}
