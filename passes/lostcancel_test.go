package passes

import (
	"go/token"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/lostcancel"
)

// A comment on the line that makes a context says why go vet's report of it is left out.
var excuse = regexp.MustCompile(`// go vet is wrong: \w|//nolint:govet|//cancellint:ignore`)

func TestWhateverLostcancelReportsIsShown(t *testing.T) {
	shown := map[token.Position]bool{}
	for _, d := range diagnose(t, []*analysis.Analyzer{Uncancelled}, testPackages(t), nil) {
		shown[lineAt(d.pkg.Fset, d.Pos)] = true
	}
	compared := 0
	for _, action := range runAnalyzers(t, []*analysis.Analyzer{lostcancel.Analyzer}, testPackages(t), nil).Roots {
		for rest := action.Diagnostics; len(rest) > 0; rest, compared = rest[1:], compared+1 {
			making := lineAt(action.Package.Fset, rest[0].Pos)
			site := making
			if strings.Contains(rest[0].Message, "not used on all paths") { // the return is reported next
				rest = rest[1:]
				site = lineAt(action.Package.Fset, rest[0].Pos)
			}
			switch isShown := shown[making] || shown[site]; {
			case isShown && isExcused(t, making):
				t.Errorf("%s: it is excused, yet shown", making)
			case !isShown && !isExcused(t, making) && !isExcused(t, site):
				t.Errorf("%s: only go vet says: %s", site, rest[0].Message)
			}
		}
	}
	if compared < 80 {
		t.Errorf("go vet has only %d reports to compare", compared)
	}
}

func lineAt(fset *token.FileSet, pos token.Pos) token.Position {
	position := fset.Position(pos)
	return token.Position{Filename: position.Filename, Line: position.Line}
}

// isExcused reports whether a line has an excuse, or a line of its own above it has.
func isExcused(t *testing.T, line token.Position) bool {
	source, err := os.ReadFile(line.Filename)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(source), "\n")
	above := strings.TrimSpace(lines[line.Line-2])
	return excuse.MatchString(lines[line.Line-1]) || strings.HasPrefix(above, "//") && excuse.MatchString(above)
}
