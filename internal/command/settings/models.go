package settings

import (
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/cancellint/cancellint/internal/engine/promise"
)

// ModelsKey holds a list of functions under each kind of promise. Each function is a setting, KIND=FUNCTION.
const ModelsKey = "models"

func readModels(value *yaml.Node) (all []Setting, err error) {
	if value.Kind == yaml.AliasNode {
		value = value.Alias
	}
	if value.Kind != yaml.MappingNode && !isNull(value) {
		return nil, fmt.Errorf("line %d: models: want kinds with their functions, such as \"slow: [example.com/rpc.Dial]\"", value.Line)
	}
	functions := key{kind: words}
	for pair := range slices.Chunk(value.Content, 2) {
		kind, err := promise.Lookup(pair[0].Value)
		if err != nil {
			return nil, fmt.Errorf("line %d: models: %w", pair[0].Line, err)
		}
		for _, item := range functions.items(pair[1]) {
			name, err := functions.value(item)
			if err == nil {
				err = promise.Set{}.Add(kind.Name, name) // the flag would take a comma in it for the start of another
			}
			if err != nil {
				return nil, fmt.Errorf("line %d: models: %w", item.Line, err)
			}
			all = append(all, Setting{ModelsKey, kind.Name + "=" + promise.Plain(name), item.Line})
		}
	}
	return all, nil
}

// Models returns those among some settings, for a host that has no flags.
func Models(all []Setting) (promise.Set, error) {
	set := promise.Set{}
	for _, s := range all {
		if s.Key != ModelsKey {
			continue
		}
		if err := set.Set(s.Value); err != nil {
			return nil, fmt.Errorf("line %d: models: %w", s.Line, err)
		}
	}
	return set, nil
}
