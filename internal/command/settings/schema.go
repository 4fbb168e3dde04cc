package settings

import (
	"encoding/json"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/promise"
	"github.com/cancellint/cancellint/passes"
)

//go:generate go test -run TestSchemaIsCurrent -update

type object = map[string]any

// Schema returns the JSON schema of the file.
func Schema() ([]byte, error) {
	var names []string
	for _, page := range passes.Pages() {
		names = append(names, page.Name)
	}
	rule := "(" + strings.Join(names, "|") + ")"
	text := object{"type": "string"}
	listOr := func(item, single object) object {
		return object{"anyOf": []object{{"type": "array", "items": item}, single, {"type": "null"}}}
	}
	properties := object{}
	for _, k := range keys {
		var property object
		switch k.kind {
		case rules:
			property = listOr(object{"enum": names}, object{"type": "string", "pattern": "^(" + rule + "([, ]+|$))*$"})
		case words, globs:
			property = listOr(text, text)
		case boolean:
			property = object{"type": "boolean"}
		case level:
			property = object{"enum": []string{"error", "warning", "note"}}
		case path:
			property = object{"type": "string", "minLength": 1}
		case promises:
			function, kinds := object{"type": "string", "pattern": promise.NamePattern}, object{}
			for _, kind := range promise.Kinds {
				list := listOr(function, function)
				list["description"], kinds[kind.Name] = kind.Meaning, list
			}
			property = object{"type": []string{"object", "null"}, "additionalProperties": false, "properties": kinds}
		}
		property["description"] = k.description
		properties[k.name] = property
	}
	data, err := json.MarshalIndent(object{
		"$schema":              "http://json-schema.org/draft-07/schema#",
		"title":                Name,
		"type":                 []string{"object", "null"},
		"additionalProperties": false,
		"properties":           properties,
	}, "", "  ")
	return append(data, '\n'), err
}
