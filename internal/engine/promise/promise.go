// Package promise turns what a team says of its own libraries into models.
package promise

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/cancellint/cancellint/internal/engine/models"
)

// A Kind is one thing that a user can say of a function.
type Kind struct {
	Name    string
	Meaning string

	model  models.Model
	misfit func(shape) string // why a signature cannot keep the promise, or ""
}

// Kinds are all that there are.
var Kinds = []Kind{
	{"slow", "It takes no context, and waits for a peer with no limit of its own.",
		models.Model{Traits: models.Remote}, shape.notBlind},
	{"starts-task", "It runs the function that it is given in another goroutine. If its last result is an error or a bool, it may refuse.",
		models.Model{Effect: models.Spawn, Traits: models.MayRefuse}, shape.startsNothing},
	{"never-returns", "It ends the process or the goroutine.",
		models.Model{Effect: models.Exit}, func(shape) string { return "" }},
	{"registers-handler", "What it is given is called for each request or message, with a context that can end.",
		models.Model{Traits: models.Registers}, shape.registersNothing},
	{"detaches", "It gives a context that keeps the values of another and, on purpose, never ends.",
		models.Model{Effect: models.Detach}, shape.detachesNothing},
}

// Lookup returns the kind with a name.
func Lookup(name string) (*Kind, error) {
	var names []string
	for i, kind := range Kinds {
		if strings.EqualFold(kind.Name, strings.TrimSpace(name)) {
			return &Kinds[i], nil
		}
		names = append(names, kind.Name)
	}
	return nil, fmt.Errorf("unknown kind of model %q (the nearest is %s)", name, nearest(name, names))
}

func nearest(name string, known []string) string {
	distance := func(other string) int {
		return levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(other))
	}
	return slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
}

// A Set holds the kind of each function. As the value of a flag, it is KIND=FUNCTION,…
type Set map[string]*Kind

// Add takes the names of a kind and of a function as the user wrote them.
func (s Set) Add(kindName, function string) error {
	kind, err := Lookup(kindName)
	if err != nil {
		return err
	}
	name := Plain(function)
	switch {
	case !fullName.MatchString(name):
		return fmt.Errorf("%q is not the full name of one function, such as example.com/rpc.Dial or example.com/rpc.Client.Call", function)
	case models.IsBuiltIn(name):
		return fmt.Errorf("cancellint has its own model of %s; remove this one", name)
	case s[name] != nil && s[name] != kind:
		return fmt.Errorf("%s is already under %s, and a function has one model", name, s[name].Name)
	}
	s[name] = kind
	return nil
}

// NamePattern matches the ways to write a function's name, for the schema.
const NamePattern = `^\s*[^\s,=]+\.[^\s,=/]+\s*$`

var (
	fullName = regexp.MustCompile(`^[\w~][\w.~+/-]*\.[\pL_][\pL\pN_]*$`)
	receiver = regexp.MustCompile(`\(\*?([^()]*)\)`)
)

// Plain drops the brackets and the star that stack traces and other linters put round a receiver.
func Plain(function string) string {
	return models.Readable(receiver.ReplaceAllString(strings.TrimSpace(function), "$1"))
}

// Set adds the items of a flag's value.
func (s Set) Set(list string) error {
	for item := range strings.SplitSeq(list, ",") {
		if strings.TrimSpace(item) == "" {
			continue
		}
		kind, function, ok := strings.Cut(item, "=")
		if !ok {
			return fmt.Errorf("want KIND=FUNCTION, such as slow=example.com/rpc.Dial, not %q", item)
		}
		if err := s.Add(kind, function); err != nil {
			return err
		}
	}
	return nil
}

// String is the same for the same models, in whatever order they came, since it goes into cache keys.
func (s Set) String() string {
	var items []string
	for _, name := range s.Names() {
		items = append(items, s[name].Name+"="+name)
	}
	return strings.Join(items, ",")
}

// Names returns those of the functions, sorted.
func (s Set) Names() []string { return slices.Sorted(maps.Keys(s)) }

var inForce Set

// Declare puts the models in force for the process, in place of any earlier ones. It must come before any analysis.
func (s Set) Declare() {
	own := map[string]models.Model{}
	for name, kind := range s {
		m := kind.model
		m.Traits |= models.Declared
		own[name] = m
	}
	inForce = s
	models.Declare(own)
}

// DeclareFlag is Declare for the value of a flag.
func DeclareFlag(list string) error {
	s := Set{}
	err := s.Set(list)
	if err == nil {
		s.Declare()
	}
	return err
}
