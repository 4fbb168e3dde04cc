package chart

import (
	_ "embed"
	"html/template"
	"io"
	"math"
	"time"

	"github.com/cancellint/cancellint/internal/link/deadlines"
)

//go:embed page.html
var pageSource string

type htmlEntry struct {
	ID                        int
	Name, At, Limit, Declared string
	Worst, Verdict, Unreached string
	Ticks                     []tick
	LimitAt                   float64 // in percent of the axis, or 0
	Rows                      []htmlRow
	Unresolved                []htmlUnresolved
}

type htmlUnresolved struct{ Name, At string }

type tick struct {
	At   float64
	Text string
}

type htmlRow struct {
	Depth                            int
	Name, At, Takes, Governs, Remark string
	IsLost, IsGroup, IsBackground    bool
	Bar                              bar
}

// A bar is a time on the axis, in percent.
type bar struct {
	Within, Beyond float64   // the limit round it
	Attempts       []float64 // where one ends and the next begins
	Tail           string    // "endless" or "unknown", if it goes on
	Sets           float64   // the limit that its row sets, or 0
}

func (r *Report) html(w io.Writer) error {
	page, err := template.New("").Parse(pageSource)
	if err != nil {
		return err
	}
	entries := make([]htmlEntry, len(r.Entries))
	for i, e := range r.Entries {
		entries[i] = r.htmlEntry(e)
		entries[i].ID = i + 1
	}
	return page.Execute(w, entries)
}

func (r *Report) htmlEntry(e *deadlines.Entry) htmlEntry {
	entry := htmlEntry{
		Name: e.Name, At: r.place(e.At), Limit: length(e.Limit), Declared: r.declared(e),
		Worst: worst(e.Worst), Verdict: verdict(e), Unreached: unreached(e),
	}
	for _, call := range e.Unresolved {
		entry.Unresolved = append(entry.Unresolved, htmlUnresolved{call.Name, r.place(call.At)})
	}
	all := lines(e)
	if all == nil {
		return entry
	}
	whole := line{Row: &deadlines.Row{Call: deadlines.Call{Name: e.Name, Takes: e.Worst}}, outer: e.Limit}
	all = append([]line{whole}, all...)
	x := axisFor(all)
	entry.Ticks, entry.LimitAt = x.ticks(), x.limit(e.Limit)
	for _, l := range all {
		entry.Rows = append(entry.Rows, htmlRow{
			Depth: len(l.last), Name: label(l.Row), At: r.near(l.At), Takes: takes(l.Row), Governs: r.governs(e, l.Row), Remark: r.remark(l.Row),
			IsLost: l.Lost.Line != 0, IsGroup: l.Kind != deadlines.Slow && l.Kind != deadlines.Waiting, IsBackground: l.Background, Bar: x.bar(l),
		})
	}
	return entry
}

func verdict(e *deadlines.Entry) string {
	switch {
	case e.Worst.Certainty == deadlines.Unknown:
		return "unknown"
	case e.Worst.Certainty == deadlines.Unbounded, e.Limit != nil && e.Worst.Compare(e.Limit.Length) > 0:
		return "over"
	}
	return "within"
}

// An axis runs to the longest known time, and leaves room after that for the bars that go on.
type axis struct{ longest time.Duration }

const axisShare = 88 // percent

func axisFor(all []line) (x axis) {
	for _, l := range all {
		if l.Takes.Certainty != deadlines.Unbounded {
			x.longest = max(x.longest, l.Takes.Known*time.Duration(repeats(l.Row)))
		}
		if l.outer != nil {
			x.longest = max(x.longest, l.outer.Length.Known)
		}
	}
	return x
}

func (x axis) at(d time.Duration) float64 {
	if x.longest == 0 {
		return 0
	}
	return math.Round(float64(min(d, x.longest))/float64(x.longest)*axisShare*100) / 100
}

func (x axis) limit(l *deadlines.Limit) float64 {
	if l == nil || l.Length.Certainty != deadlines.Bounded {
		return 0
	}
	return x.at(l.Length.Known)
}

const maxTicks = 5

func (x axis) ticks() []tick {
	ticks := []tick{{0, "0"}}
	for _, unit := range []time.Duration{time.Nanosecond, time.Microsecond, time.Millisecond, time.Second, time.Minute, time.Hour} {
		for _, n := range []time.Duration{1, 2, 5, 10, 30, 100, 200, 500} {
			isRound := unit < time.Second && n != 30 || unit >= time.Second && n <= 30
			if step := n * unit; isRound && x.longest/step < maxTicks {
				for d := step; d <= x.longest; d += step {
					ticks = append(ticks, tick{x.at(d), duration(d)})
				}
				return ticks
			}
		}
	}
	return append(ticks, tick{axisShare, duration(x.longest)})
}

// maxMarks bounds the attempts that are drawn one by one.
const maxMarks = 20

func (x axis) bar(l line) (b bar) {
	n := repeats(l.Row)
	end := x.at(l.Takes.Known * time.Duration(n))
	switch l.Takes.Certainty {
	case deadlines.Unbounded:
		end, b.Tail = axisShare, "endless"
	case deadlines.Unknown:
		b.Tail = "unknown"
	}
	b.Within = end
	limit := x.limit(l.outer)
	if isWaitedFor := !l.Background || l.Kind != deadlines.Beside; isWaitedFor && limit > 0 && end > limit {
		b.Within, b.Beyond = limit, math.Round((end-limit)*100)/100
	}
	for i := 1; i < n && n <= maxMarks; i++ {
		b.Attempts = append(b.Attempts, x.at(l.Takes.Known*time.Duration(i)))
	}
	if l.Kind == deadlines.Stage && l.Limit != nil {
		b.Sets = x.limit(l.Limit)
	}
	return b
}
