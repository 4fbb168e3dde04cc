package judge

import "github.com/cancellint/cancellint/internal/engine/models"

var (
	inProduction = yes("It is in production code.")
	inExample    = no("It is in an example program.")
)

// isProduction answers: is this production code? The judge asks it of every candidate.
func (f *Function) isProduction() Answer {
	switch pkg := f.Source.Types; {
	case f.InTest:
		return no("It is in test code.")
	case pkg.Name() == "main" && models.InExamples(f.Source.Module, pkg.Path()):
		return inExample
	}
	return inProduction
}

// isProduction need not look for tests, which no outline has.
func (t *Trace) isProduction() Answer {
	if t.Site.Func.Package.IsExample() {
		return inExample
	}
	return inProduction
}
