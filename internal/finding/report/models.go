package report

import (
	"go/ast"
	"strconv"

	"github.com/cancellint/cancellint/internal/engine/promise"
)

// ModelRule stands in place of a rule in the diagnostic about one of the user's models.
const ModelRule = "models"

// ModelHelp stands in place of a page about [ModelRule].
func ModelHelp() string {
	text := `Where cancellint cannot see what a function does, say so in .cancellint.yml:

    models:
      slow: [example.com/corp/billing.Client.Charge]

A name is IMPORT/PATH.Func or IMPORT/PATH.Type.Method. The kinds are:
`
	for _, kind := range promise.Kinds {
		text += "\n" + kind.Name + "\n    " + kind.Meaning + "\n"
	}
	return text + "\nA model that matches nothing, or does not fit its function, is reported.\n"
}

// badModels describes what is wrong with the user's models, for a host that has no other way to tell of it.
func badModels(files []*ast.File, matches []promise.Match) (findings []Finding) {
	for _, m := range matches {
		if m.Problem != "" {
			findings = append(findings, Finding{
				Rule: ModelRule, Level: Warning, Pos: mention(files, m.Package).Pos(),
				Message: "the model of " + m.Problem, Advice: "mend or remove it in the settings",
			})
		}
	}
	return findings
}

// mention returns the first import of a package, or else the package clause.
func mention(files []*ast.File, path string) ast.Node {
	for _, file := range files {
		for _, spec := range file.Imports {
			if spec.Path.Value == strconv.Quote(path) {
				return spec
			}
		}
	}
	return files[0].Name
}
