package flow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/engine/enginetest"
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

const declarations = `
type options interface {
	Timeout() time.Duration
	SetTimeout(time.Duration)
	Limited() bool
	Enabled(string) bool
	Inner() options
	Names() []string
	Next() bool
	Run()
}

type config struct {
	Timeout time.Duration
	Mode    int
	Limited bool
	Names   []string
	Inner   *config
}

func (c *config) limit() time.Duration { return c.Timeout }

func F(ctx context.Context, do func(context.Context) error, use func(any), o options, p *config, c config,
	n, m int, x float64, s string, list []int, set map[string]bool, err error) {
	var cancel context.CancelFunc
	_ = cancel
`

// leak returns a path from the first context that a function derives to its exit, past every cancel, or nil.
func leak(t *testing.T, source string) *flow.Path {
	t.Helper()
	g := enginetest.Load(t, source).Graph("F")
	derive := g.All(flow.Derive)[0]
	return flow.From(derive).Search(lifetime.IsExit, func(p *flow.Path) bool { return p.Ended(derive.Obj) })
}

// An outcome is what the engine makes of a path that would lose a context.
type outcome string

const (
	impossible outcome = "impossible"
	possible   outcome = "possible"
	doubtful   outcome = "doubtful"
)

func outcomeOf(p *flow.Path) outcome {
	switch {
	case p == nil:
		return impossible
	case len(p.Doubts()) > 0:
		return doubtful
	}
	return possible
}

func TestOneTestDecidesAnother(t *testing.T) {
	for _, test := range []struct {
		derive, between, cancel string
		want                    outcome
	}{
		{"n > 0", "", "n != 0", impossible},
		{"n > 0", "", "n >= 1", impossible},
		{"n > 5", "", "n > 3", impossible},
		{"n == 2", "", "n != 3", impossible},
		{"n == 2", "", "0 < n", impossible},
		{"n >= 0 && n != 0", "", "n > 0", impossible},
		{"n < m", "", "n != m", impossible},
		{"n < m", "", "m >= n", impossible},
		{"n == m", "", "m == n", impossible},
		{"len(list) > 0", "", "len(list) != 0", impossible},
		{"len(list) != 0", "", "len(list) > 0", impossible},
		{"len(list) > 0", "", "list != nil", impossible},
		{`s != ""`, "", "len(s) > 0", impossible},
		{`s == "slow"`, "", `s != "fast"`, impossible},
		{"x > 0", "", "x != 0", impossible},
		{"n != 0", "", "n > 0", possible},
		{"n > 3", "", "n > 5", possible},
		{"n > 0", "", "m > 0", possible},
		{"n > 0", "n = m", "n > 0", possible},
		{"list != nil", "", "len(list) > 0", possible},
		{"x > 0", "", "x >= 1", doubtful},
		{"n > 0", "", "2*n > 0", doubtful},

		{"o.Timeout() > 0", "", "o.Timeout() > 0", impossible},
		{"o.Timeout() > 0", "o.Run()", "o.Timeout() != 0", impossible},
		{"o.Limited()", "", "o.Limited()", impossible},
		{`o.Enabled("a")`, "", `o.Enabled("a")`, impossible},
		{"o.Inner().Limited()", "", "o.Inner().Limited()", impossible},
		{"o.Inner() != nil", "", "o.Inner() != nil", impossible},
		{"len(o.Names()) > 0", "", "len(o.Names()) > 0", impossible},
		{"p.limit() > 0", "", "p.limit() > 0", impossible},
		{`strings.HasPrefix(s, "a")`, "", `strings.HasPrefix(s, "a")`, impossible},
		{"_, ok := ctx.Deadline(); !ok", "", "_, ok := ctx.Deadline(); !ok", possible}, // the second asks the new context
		{`o.Enabled("a")`, "", `o.Enabled("b")`, possible},
		{"o.Next()", "", "o.Next()", possible},
		{"o.Limited()", "o.Run()", "o.Limited()", doubtful},
		{"o.Timeout() > 0", "o.SetTimeout(0)", "o.Timeout() > 0", doubtful},

		{"p.Limited", "", "p.Limited", impossible},
		{"c.Limited", "", "c.Limited", impossible},
		{"c.Limited", "use(c)", "c.Limited", impossible},
		{"p.Inner.Timeout > 0", "use(p)", "p.Inner.Timeout != 0", impossible},
		{"c.Timeout > 0", "", "c.Timeout != 0", impossible},
		{"p.Mode == 1", "", "p.Mode != 2", impossible},
		{"len(p.Names) > 0", "", "len(p.Names) != 0", impossible},
		{"set[s]", "", "set[s]", impossible},
		{"p.Limited", "p.Limited = n > 0", "p.Limited", possible},
		{"p.Mode == 1", "use(p)", "p.Mode != 2", doubtful},
		{"_, ok := set[s]; ok", "", "_, ok := set[s]; ok", doubtful},

		{"_, ok := err.(net.Error); ok", "", "err != nil", impossible},
		{"errors.As(err, new(net.Error))", "", "err != nil", impossible},
		{"err != nil", "", "_, ok := err.(net.Error); ok", possible},
	} {
		t.Run(fmt.Sprint(test.derive, "/", test.between, "/", test.cancel), func(t *testing.T) {
			source := fmt.Sprintf(`%s
				if %s { ctx, cancel = context.WithCancel(ctx) }
				do(ctx)
				%s
				if %s { cancel() }
			}`, declarations, test.derive, test.between, test.cancel)
			if got := outcomeOf(leak(t, source)); got != test.want {
				t.Errorf("the path past the cancel is %s, want %s", got, test.want)
			}
		})
	}
}

func TestTwoVariablesSetTogether(t *testing.T) {
	for _, test := range []struct {
		declare, set, test string
		want               outcome
	}{
		{"var v bool", "v = true", "v", impossible},
		{"var v int", "v = n", "v > 0", impossible},
		{"var v int", "v = n", "v != 0", impossible},
		{"var v int", "v = n", "v >= 1", impossible},
		{"var v time.Time", "v = time.Now().Add(c.Timeout)", "!v.IsZero()", impossible},
		{"var v map[int]bool", "v = map[int]bool{}", "v != nil", impossible},
		{"var v []int", "v = make([]int, m)", "v != nil", impossible},
		{"var v *config", "v = newConfig()", "v != nil", impossible},
		{"var v *os.File", "if v, err = os.Open(s); err != nil { cancel(); return }", "v != nil", impossible},
		{"v := ctx", "", "v != ctx", impossible},

		{"var v options", "v = o.Inner()", "v != nil", doubtful},

		{"var v bool", "if m > 0 { v = true }", "v", possible},
		{"var v bool", "v = o.Limited()", "v", possible},
		{"var v int", "v = m", "v > 0", possible},
		{"var v int", "v = n", "v > 5", possible},
		{"var v []int", "v = append(v, list...)", "v != nil", possible},
		{"var v *config", "v = p", "v != nil", possible},
		{"var v options", "if m > 0 { v = o.Inner() }", "v != nil", possible},
	} {
		t.Run(test.set+"/"+test.test, func(t *testing.T) {
			source := fmt.Sprintf(`%s
				%s
				if n > 0 { ctx, cancel = context.WithCancel(ctx); %s }
				do(ctx)
				if %s { cancel() }
			}
			func newConfig() *config { return &config{} }`, declarations, test.declare, test.set, test.test)
			if got := outcomeOf(leak(t, source)); got != test.want {
				t.Errorf("the path past the cancel is %s, want %s", got, test.want)
			}
		})
	}
}

func TestAnErrorOfSomeKindIsNotNil(t *testing.T) {
	const predicates = `
		func isEnd(err error) bool { return errors.Is(err, io.EOF) || err == io.ErrUnexpectedEOF }
		func isGone(err error) bool { return isEnd(err) || os.IsNotExist(err) }
		func isSlow(err error) bool { var e net.Error; return errors.As(err, &e) && e.Timeout() }
		func isBusy(err error) bool { if err == nil { return false }; return strings.Contains(err.Error(), "busy") }
		func isHarmless(err error) bool { return err == nil || errors.Is(err, io.EOF) }
		var isOfUnseenKind func(error) bool`
	for kind, want := range map[string]outcome{
		"errors.Is(err, io.EOF)": impossible,
		"os.IsNotExist(err)":     impossible,
		"isEnd(err)":             impossible,
		"isGone(err)":            impossible,
		"isSlow(err)":            impossible,
		"isBusy(err)":            impossible,
		"isHarmless(err)":        doubtful,
		"isOfUnseenKind(err)":    doubtful,
		"!isEnd(err)":            possible,
	} {
		t.Run(kind, func(t *testing.T) {
			source := fmt.Sprintf(`%s
				ctx, cancel = context.WithCancel(ctx)
				if err = do(ctx); err != nil { cancel() }
				if %s { return }
				cancel()
			}%s`, declarations, kind, predicates)
			if got := outcomeOf(leak(t, source)); got != want {
				t.Errorf("the path past the cancel is %s, want %s", got, want)
			}
		})
	}
}

func TestAContextEndsInOneOfTwoWays(t *testing.T) {
	for sorting, want := range map[string]outcome{
		"switch ctx.Err() { case context.Canceled: cancel(); case context.DeadlineExceeded: cancel() }":                                    impossible,
		"if errors.Is(ctx.Err(), context.DeadlineExceeded) { cancel() } else if errors.Is(ctx.Err(), context.Canceled) { cancel() }":       impossible,
		"if errors.Is(ctx.Err(), context.DeadlineExceeded) { cancel() }":                                                                   possible,
		"if err := context.Cause(ctx); errors.Is(err, context.DeadlineExceeded) { cancel() } else if err == context.Canceled { cancel() }": possible,
	} {
		t.Run(sorting, func(t *testing.T) {
			source := declarations + "child, cancel := context.WithCancel(context.Background()); do(child); <-ctx.Done()\n" + sorting + "\n}"
			if got := outcomeOf(leak(t, source)); got != want {
				t.Errorf("the path past the cancel is %s, want %s", got, want)
			}
		})
	}
}

func TestPlainDefectsAreFoundWithoutDoubt(t *testing.T) {
	const derive = "ctx, cancel = context.WithCancel(ctx)\n"
	for name, body := range map[string]string{
		"early return":           derive + "if err := do(ctx); err != nil { return }; cancel()",
		"state is asked again":   "if o.Limited() { return }\n" + derive + "do(ctx); if o.Limited() { return }; cancel()",
		"state has moved on":     "if p.Mode != 1 { return }\n" + derive + "do(ctx); if p.Mode == 2 { return }; cancel()",
		"answers are compared":   "before := o.Timeout()\n" + derive + "do(ctx); if o.Timeout() != before { return }; cancel()",
		"a test that only logs":  derive + `if n%2 == 0 { log.Print("even") }; if n > 5 { return }; cancel()`,
		"behind many flags":      derive + flags(6, "use(#)") + flags(6, "use(-#)") + "if " + allFlags(6) + " { return }; cancel()",
		"after many log lines":   "if p.Limited { " + derive + strings.Repeat("log.Print(n)\n", 300) + "}; if n > 0 { cancel() }",
		"one of two is not ours": "if n > 0 { " + derive + "cancel = func() { use(n) } }; cancel()",
	} {
		t.Run(name, func(t *testing.T) {
			if p := leak(t, declarations+body+"\n}"); outcomeOf(p) != possible {
				t.Errorf("the path past the cancel is %s", outcomeOf(p))
			}
		})
	}
}

// flags returns a test of each of n flags, round code in which "#" stands for the flag's number.
func flags(n int, code string) string {
	var source strings.Builder
	for i := range n {
		fmt.Fprintf(&source, "if n&%d != 0 { %s }\n", 1<<i, strings.ReplaceAll(code, "#", fmt.Sprint(i)))
	}
	return source.String()
}

func allFlags(n int) string {
	var tests []string
	for i := range n {
		tests = append(tests, fmt.Sprintf("n&%d != 0", 1<<i))
	}
	return strings.Join(tests, " && ")
}

func TestImpossiblePathsAreNotFollowed(t *testing.T) {
	for name, body := range map[string]string{
		"behind many flags": "if m > 0 { ctx, cancel = context.WithCancel(ctx) }\n" + flags(8, "use(#)") + flags(8, "use(-#)") + "if m > 0 { cancel() }",
		"far below its test": "if p.Limited {\n" + strings.Repeat("log.Print(n)\n", 300) +
			"ctx, cancel = context.WithCancel(ctx) }; if p.Limited { cancel() }",
		"deadline of one context": `child := ctx
			if _, ok := ctx.Deadline(); !ok { child, cancel = context.WithCancel(ctx) }
			do(child)
			if _, ok := ctx.Deadline(); !ok { cancel() }`,
		"cancel or its wrapper": `if n > 0 {
				child, stop := context.WithCancel(ctx)
				ctx, cancel = child, func() { stop(); use(n) }
			} else {
				ctx, cancel = context.WithTimeout(ctx, time.Second)
			}
			defer cancel()
			do(ctx)`,
		"type switch on an error": `ctx, cancel = context.WithCancel(ctx)
			err = do(ctx)
			if err != nil { cancel() }
			switch err.(type) {
			case net.Error:
				return
			}
			cancel()`,
	} {
		t.Run(name, func(t *testing.T) {
			if p := leak(t, declarations+body+"\n}"); p != nil {
				t.Errorf("found a path past the cancel, with doubts %v", p.Doubts())
			}
		})
	}
}

func TestAssertionFindsFailure(t *testing.T) {
	source := enginetest.Load(t, `
func F(l net.Listener, use func()) {
	_, err := l.Accept()
	if _, ok := err.(net.Error); ok {
		use() // failed
	}
}`)
	g := source.Graph("F")
	if lifetime.Above(source.Node(g, flow.Call, "failed"), (*flow.Node).AssumesFailure) == nil {
		t.Error("no test above the call assumes a failure")
	}
}

func TestPollIsNoticedOnlyIfTested(t *testing.T) {
	source := enginetest.Load(t, `
func ended(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return true
	default:
		return false
	}
}

func Lists(ctx context.Context, show func(bool)) { show(ended(ctx)) }

func Checks(ctx context.Context, work func()) {
	if !ended(ctx) {
		work()
	}
}`)
	for name, want := range map[string]bool{"Lists": false, "Checks": true} {
		if got := slices.ContainsFunc(source.Graph(name).All(flow.Recv), (*flow.Node).Noticed); got != want {
			t.Errorf("%s notices the end: got %t", name, got)
		}
	}
}

func TestStepsOnOppositeSidesOfOneTest(t *testing.T) {
	source := enginetest.Load(t, `
func F(flag, other bool, use func()) {
	if !other {
		use() // other test
	}
	if flag {
		go func() {
			use() // task
		}()
	}
	if !flag {
		use() // no task
	}
}`)
	g := source.Graph("F")
	for mark, want := range map[string]bool{"no task": true, "other test": false} {
		if got := flow.DoubtsBetween(source.Node(g, flow.Call, "task"), source.Node(g, flow.Call, mark)); (len(got) > 0) != want {
			t.Errorf("with %q: got doubts %v", mark, got)
		}
	}
}
