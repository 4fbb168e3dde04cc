package render

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/finding/source"
)

var githubLevels = map[report.Level]string{report.Error: "error", report.Warning: "warning", report.Note: "notice"}

// shownAnnotations is how many of each level GitHub shows for a step. The
// others are only in the log, which has a command's message and not its place.
const shownAnnotations = 10

// github prints a workflow command of GitHub Actions for each finding.
func (r *Report) github(out io.Writer) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	w := bufio.NewWriter(out)
	counts := map[report.Level]int{}
	for _, f := range r.Findings {
		at := r.wide(f.Span)
		fmt.Fprintf(w, "::%s file=%s,line=%d,col=%d", githubLevels[f.Level], source.Printable(property.Replace(r.slashed(at.File))), at.Line, at.Column)
		if at.EndLine == at.Line { // GitHub drops the columns of a longer span
			fmt.Fprintf(w, ",endColumn=%d", at.EndColumn)
		}
		lines := []string{f.Message + " (" + f.Rule + ")"}
		if counts[f.Level]++; counts[f.Level] > shownAnnotations {
			lines[0] = r.place(f.Span) + ": " + lines[0]
		}
		for _, s := range f.Steps {
			lines = append(lines, fmt.Sprintf("%s:%d: %s", r.slashed(s.File), s.Line, s.Text))
		}
		for _, remark := range r.remarks(f) {
			lines = append(lines, remark.String())
		}
		fmt.Fprintf(w, ",title=cancellint %s::%s\n", f.Rule, source.Printable(data.Replace(strings.Join(lines, "\n"))))
	}
	return w.Flush()
}
