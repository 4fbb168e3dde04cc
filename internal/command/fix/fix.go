// Package fix works out what files hold once the fixes of their findings are made, and writes them.
package fix

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/cancellint/cancellint/internal/finding/record"
)

// maxRounds ends the work on a file in which each fix only brings in another.
const maxRounds = 50

// An Overlay holds contents that stand in for those on disk, by absolute file name.
type Overlay = map[string][]byte

// A Planner tries fixes out in memory. It writes nothing.
type Planner struct {
	// Analyse returns the findings that the user wants, with the overlay in place.
	Analyse func(context.Context, Overlay) ([]record.Finding, error)

	// Compile returns the reason for each file of the overlay that is not shown to compile.
	Compile func(context.Context, Overlay) (map[string]error, error)

	// Allow returns the reason why a file must not be changed, or nil. It may itself be nil.
	Allow func(file string) error
}

// A Plan is what comes of all the fixes.
type Plan struct {
	Changes  []Change  // in the order of their files
	Refusals []Refusal // likewise
}

// A Change is the effect of some fixes on one file.
type Change struct {
	File          string
	Before, After []byte
	Fixes         int
}

// A Refusal is a file with fixes that stays as it was.
type Refusal struct {
	File   string
	Reason error
}

// Plan makes the fixes of some findings, and then those that come to light, until none is left.
// If there are changes, the last call of Analyse was for exactly those.
func (p Planner) Plan(ctx context.Context, findings []record.Finding) (*Plan, error) {
	d := draft{p, map[string]Change{}, map[string]error{}}
	for round := 1; ; round++ {
		before := d.overlay()
		proposed := d.propose(findings, round)
		if err := d.accept(ctx, proposed); err != nil {
			return nil, err
		}
		if maps.EqualFunc(before, d.overlay(), slices.Equal) {
			return d.plan(), nil
		}
		var err error
		if findings, err = p.Analyse(ctx, d.overlay()); err != nil {
			return nil, err
		}
	}
}

// A draft is a plan between its rounds. All its changes compile together.
type draft struct {
	Planner
	changes map[string]Change
	refused map[string]error
}

func (d draft) overlay(more ...Change) Overlay {
	overlay := Overlay{}
	for _, c := range append(slices.Collect(maps.Values(d.changes)), more...) {
		overlay[c.File] = c.After
	}
	return overlay
}

func (d draft) refuse(file string, reason error) {
	d.refused[file] = reason
	delete(d.changes, file)
}

// propose returns the changes that the fixes make on top of those in the draft.
func (d draft) propose(findings []record.Finding, round int) (proposed []Change) {
	byFile := fixesByFile(findings)
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		if d.refused[file] != nil {
			continue
		}
		change, err := d.current(file)
		if err == nil {
			change, err = change.with(byFile[file])
		}
		switch {
		case err != nil:
			d.refuse(file, err)
		case round > maxRounds:
			d.refuse(file, errors.New("its fixes come to no end"))
		default:
			proposed = append(proposed, change)
		}
	}
	return proposed
}

// current returns the change that a file has had so far, which may be none.
func (d draft) current(file string) (Change, error) {
	if change, ok := d.changes[file]; ok {
		return change, nil
	}
	if d.Allow != nil {
		if err := d.Allow(file); err != nil {
			return Change{}, err
		}
	}
	return unchanged(file)
}

// accept takes the changes that compile. One bad file fails its package and their
// importers, so the changes that fail together are then tried one by one.
func (d draft) accept(ctx context.Context, proposed []Change) error {
	if len(proposed) == 0 {
		return nil
	}
	failed, err := d.Compile(ctx, d.overlay(proposed...))
	if err != nil {
		return err
	}
	var suspects []Change
	for _, c := range proposed {
		if failed[c.File] == nil {
			d.changes[c.File] = c
		} else {
			suspects = append(suspects, c)
		}
	}
	if len(proposed) == 1 && len(suspects) == 1 {
		d.refuse(suspects[0].File, fmt.Errorf("the result does not compile: %w", failed[suspects[0].File]))
		return nil
	}
	for _, c := range suspects {
		if err := d.accept(ctx, []Change{c}); err != nil {
			return err
		}
	}
	return nil
}

func (d draft) plan() *Plan {
	plan := new(Plan)
	for _, file := range slices.Sorted(maps.Keys(d.changes)) {
		plan.Changes = append(plan.Changes, d.changes[file])
	}
	for _, file := range slices.Sorted(maps.Keys(d.refused)) {
		plan.Refusals = append(plan.Refusals, Refusal{file, d.refused[file]})
	}
	return plan
}
