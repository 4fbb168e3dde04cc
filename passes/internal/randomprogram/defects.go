package randomprogram

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// DefectImports lists the packages that a program with defects uses, or that its fixes do.
var DefectImports = []string{"context", "database/sql", "errors", "fmt", "sync", "time"}

const defectsPrelude = `package defects

import (
	"context"
	"database/sql"
	"fmt"
	"sync"
	"time"
)

var _, _ = fmt.Errorf, time.Hour

type env struct {
	db    *sql.DB
	wg    *sync.WaitGroup
	queue chan func()
	in    chan int
	jobs  []func()
	work  func() error
	on    func(int) bool
}
`

// Each defect has a fix where it stands alone. In a template, # makes a name or a number
// unique, and ~ is where a comment may go.
var (
	// openings come first in a function.
	openings = []string{
		"if err := e.db.Ping(~); err != nil {\nreturn\n}",
		"if _, err := e.db.Exec(~\n\"x\",\n); err != nil {\nreturn\n}",
	}

	// middles can follow one another.
	middles = []string{
		"c#, _ ~:= context.WithTimeout(ctx, time.Hour)\ne.db.PingContext(c#)",
		"c#, _ := context.WithCancelCause(ctx)\ne.db.PingContext(c#)",
		"var c# context.Context\nc#, ~_ = context.WithTimeout(ctx, time.Hour)\ne.db.PingContext(c#)",
		"c# := ctx\nif e.on(#) {\nc#, _ = context.WithTimeout(ctx, time.Hour)\n}\ne.db.PingContext(c#)",
		"c#, stop# := context.WithTimeout(ctx, time.Hour)\nif e.db.PingContext(c#) != nil {\nreturn\n}\nstop#()",
		"if err := fmt.Errorf(\"%w\", e.db.PingContext(ctx)); err ~== ~context.Canceled {\ne.on(#)\n}",
		"if err := fmt.Errorf(\"%w\", e.db.PingContext(ctx)); context.DeadlineExceeded != err ~{\ne.on(#)\n}",
		"r# := make(chan error~)\ngo func() { r# <- e.db.PingContext(ctx) }()\nselect {\ncase <-r#:\ncase <-ctx.Done():\nreturn\n}",
	}

	// endings come last, each in a branch of its own.
	endings = []string{
		"for {\nselect {\ncase <-ctx.Done():\nbreak\ncase n := <-e.in:\ne.on(n)\n}\n}",
		"for _, job := range e.jobs {\nselect {\ncase <-ctx.Done():\nbreak\ndefault:\n}\njob()\n}",
		"e.wg.Add(1)\nselect {\ncase e.queue <- func() { defer e.wg.Done(); e.work() }:\ndefault:\ne.work()\n}",
		"e.wg.Add(1)\nif !e.on(#) {\nreturn\n}\ngo func() {\ndefer e.wg.Done()\ne.work()\n}()",
		"s# := make(chan struct{}, 2)\nfor _, job := range e.jobs {\ns# <- struct{}{}\ngo func() {\njob()\n}()\n<-s#\n}",
	}
)

// WithDefects returns the source of a package in which each function has several defects that have fixes.
// Its comments, indentation and line ends vary, and each comment has "note" in it. It depends only on the seed.
func WithDefects(seed uint64) []byte {
	w := defectWriter{random: rand.New(rand.NewPCG(seed, 1))}
	text := defectsPrelude
	for i := range functions {
		text += fmt.Sprintf("\nfunc F%d(ctx context.Context, e *env) {\n%s}\n", i, w.body())
	}
	return []byte(w.layOut(text))
}

type defectWriter struct {
	random *rand.Rand
	count  int
}

func (w *defectWriter) pick(choices ...string) string { return choices[w.random.IntN(len(choices))] }

func (w *defectWriter) body() string {
	// Some functions already use the names that a fix would like.
	text := w.pick("", "", "cancel, loop := 1, 2\ne.on(cancel + loop)\n", "cancel2, loop2 := 1, 2\ne.on(cancel2 + loop2)\n")
	if w.random.IntN(2) == 0 {
		text += w.defect(openings)
	}
	for range 1 + w.random.IntN(3) {
		text += w.defect(middles)
	}
	return text + "if e.on(0) {\n" + w.defect(endings) + "} else {\n" + w.defect(endings) + "}\n"
}

var placeOfComment = regexp.MustCompile(`~|\n`)

func (w *defectWriter) defect(templates []string) string {
	w.count++
	text := strings.ReplaceAll(w.pick(templates...), "#", fmt.Sprint(w.count)) + "\n"
	return placeOfComment.ReplaceAllStringFunc(text, func(place string) string {
		if place == "~" {
			return w.pick("", "", "/* note */ ")
		}
		return w.pick("", "", "", "", " // note", " /* note */", " /* a note\non two lines */", " // a note with a lone \r, é", "\n// note") + "\n"
	})
}

// layOut indents each line by the braces that are open, and ends it in one way or another.
func (w *defectWriter) layOut(text string) string {
	level := w.pick("\t", "\t", "    ")
	ends := [][]string{{"\n"}, {"\r\n"}, {"\n", "\r\n"}}[w.random.IntN(3)]
	var out strings.Builder
	depth := 0
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		outdent := 0
		if strings.HasPrefix(line, "}") || strings.HasPrefix(line, "case ") || strings.HasPrefix(line, "default:") {
			outdent = 1
		}
		out.WriteString(strings.Repeat(level, depth-outdent) + line + w.pick(ends...))
		depth += strings.Count(line, "{") - strings.Count(line, "}")
	}
	return out.String()
}
