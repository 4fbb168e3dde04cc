package judge

import (
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/finding/report"
)

var (
	inProduction = yes("") // goes without saying
	inExample    = no("It is in an example program.")
	inTest       = no("It is in test code.")
	inHarness    = no("It is in code that is there for tests.")

	byPurpose = map[models.Purpose]Answer{models.Production: inProduction, models.Example: inExample, models.Testing: inHarness}
)

// isProduction answers: is this production code? The judge asks it of every candidate.
// A package's folder is a first guess, which the whole program corrects by who imports the package.
func (f *Function) isProduction() Answer {
	if f.InTest {
		return inTest
	}
	path := f.Source.Types.Path()
	return byPurpose[models.PurposeOfFolder(f.Source.Module, path)].asking(false, report.Question{Kind: report.IsProduction, Package: path})
}

func (t *Trace) isProduction() Answer { return byPurpose[t.Site.Func.Purpose()] }
