package link_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/linktest"
)

const shop = `
-- lib --
func FromMain(ctx context.Context) error { return nil }
func Ignored(ctx context.Context) error { return nil }
func FromHandler(ctx context.Context) {}
func FromLoop(ctx context.Context) {}
func FromRange() {}
func UntilSignal(ctx context.Context) {}
func Tidied(ctx context.Context) {}
func Unreached(ctx context.Context) { helper(ctx) }
func helper(ctx context.Context) {}
func Shown(ctx context.Context) {}
func Callback(ctx context.Context, _ net.Conn) context.Context { return ctx }
-- internal/hidden --
func Unreached(ctx context.Context) {}
-- examples/main --
func main() { lib.Shown(context.Background()) }
-- main --
func limit(d time.Duration, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), d)
		defer cancel()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}
func handle(w http.ResponseWriter, r *http.Request) { lib.FromHandler(r.Context()) }
func work(ctx context.Context) { for range time.Tick(time.Second) { lib.FromLoop(ctx) } }
func tidy() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	lib.Tidied(ctx)
}
func main() {
	if err := lib.FromMain(context.Background()); err != nil { log.Fatal(err) }
	_ = lib.Ignored(context.TODO())
	for range os.Args { lib.FromRange() }
	tidy()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	lib.UntilSignal(ctx)
	go work(ctx)
	patience := flag.Duration("patience", 5*time.Second, "")
	srv := &http.Server{Handler: limit(*patience, http.HandlerFunc(handle)), ConnContext: lib.Callback}
	srv.ListenAndServe()
}`

func TestEntriesAndHowOftenFunctionsRun(t *testing.T) {
	p := linktest.Load(t, shop)
	for name, want := range map[string]struct {
		entry     link.Entry
		frequency link.Frequency
		fatal     bool
	}{
		"main.main":                 {link.Start, link.Once, true},
		"lib.FromMain":              {link.NoEntry, link.Once, true},
		"lib.Ignored":               {link.NoEntry, link.Once, false},
		"lib.FromRange":             {link.NoEntry, link.Sometimes, false},
		"main.handle":               {link.Handler, link.Often, false},
		"lib.FromHandler":           {link.NoEntry, link.Often, false},
		"main.work":                 {link.Worker, link.Once, false},
		"lib.FromLoop":              {link.NoEntry, link.Often, false},
		"lib.Callback":              {link.NoEntry, link.Sometimes, false},
		"lib.Unreached":             {link.API, link.Often, false},
		"lib.helper":                {link.NoEntry, link.Often, false},
		"lib.Shown":                 {link.API, link.Often, false},
		"internal/hidden.Unreached": {link.NoEntry, link.Sometimes, false},
	} {
		f := linktest.Func(t, p, name)
		if reach := f.Reach(); f.Entry != want.entry || reach.Frequency != want.frequency || reach.Fatal != want.fatal {
			t.Errorf("%s is entry %d with %+v, want %+v", name, f.Entry, reach, want)
		}
	}
}

func contextsOf(t *testing.T, p *link.Program, name string) string {
	var all []string
	for _, ctx := range p.Contexts(linktest.Func(t, p, name).Params[0]) {
		text := [...]string{"background", "detached", "request", "caller", "process", "unseen"}[ctx.Origin] +
			[...]string{"", " until shutdown", " until cancelled", " with deadline"}[ctx.Ending]
		if ctx.N != link.NoLimit {
			text += " " + ctx.Duration().String()
		}
		all = append(all, text)
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}

func TestContextsAreFollowedToWhereTheyComeFrom(t *testing.T) {
	p := linktest.Load(t, shop)
	for name, want := range map[string]string{
		"lib.FromMain":              "background",
		"lib.Tidied":                "background",
		"lib.UntilSignal":           "background until shutdown",
		"lib.FromLoop":              "background until shutdown",
		"lib.FromHandler":           "request with deadline 5s",
		"lib.helper":                "caller until cancelled",
		"lib.Shown":                 "background, caller until cancelled",
		"lib.Callback":              "unseen",
		"internal/hidden.Unreached": "unseen",
	} {
		if got := contextsOf(t, p, name); got != want {
			t.Errorf("%s gets %q, want %q", name, got, want)
		}
	}
}

func TestAHelperGivesEachCallerItsOwnContext(t *testing.T) {
	p := linktest.Load(t, `
-- main --
type key struct{}
func tagged(ctx context.Context) context.Context { return context.WithValue(ctx, key{}, 1) }
func prepared(ctx context.Context, steps ...func(context.Context) context.Context) (context.Context, error) {
	for _, step := range steps { ctx = step(ctx) }
	return ctx, nil
}
func limited(ctx context.Context) (context.Context, context.CancelFunc) { return context.WithTimeout(tagged(ctx), time.Minute) }
func hurried(ctx context.Context) {}
func calm(ctx context.Context) {}
func patient(ctx context.Context) {}
func main() {
	short, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	first, _ := prepared(short, tagged)
	hurried(first)
	second, _ := prepared(context.Background(), tagged)
	calm(second)
	third, _ := limited(second)
	patient(third)
}`)
	for name, want := range map[string]string{
		"main.hurried": "background with deadline 1s",
		"main.calm":    "background",
		"main.patient": "background with deadline 1m0s",
	} {
		if got := contextsOf(t, p, name); got != want {
			t.Errorf("%s gets %q, want %q", name, got, want)
		}
	}
}

func TestPartOfAProgramLeavesOtherCallersOpen(t *testing.T) {
	p := link.Link(linktest.Outlines(t, shop), false)
	for name, want := range map[string]string{
		"lib.FromMain":    "background, unseen",
		"lib.Unreached":   "unseen",
		"lib.FromHandler": "request with deadline 5s, unseen",
	} {
		if got := contextsOf(t, p, name); got != want {
			t.Errorf("%s gets %q, want %q", name, got, want)
		}
	}
	if reach := linktest.Func(t, p, "lib.FromMain").Reach(); reach.Frequency != link.Sometimes {
		t.Errorf("lib.FromMain has %+v, although code that is not linked may call it", reach)
	}
}

func TestDurationsAreFollowedToTheirDefaults(t *testing.T) {
	p := linktest.Load(t, `
-- main --
type config struct {
	Seconds int "default:\"7\""
	plain, byFlag time.Duration
}
type option func(*config)
func withPlain(d time.Duration) option { return func(c *config) { c.plain = d } }
func tagged(d time.Duration) {}
func optional(d time.Duration) {}
func flagged(d time.Duration) {}
func doubled(d time.Duration) {}
func main() {
	c := config{plain: time.Minute}
	withPlain(2 * time.Minute)(&c)
	flag.DurationVar(&c.byFlag, "limit", 3*time.Second, "")
	tagged(time.Duration(c.Seconds) * time.Second)
	optional(c.plain)
	flagged(c.byFlag)
	for delay := time.Second; ; delay = min(2*delay, 5*time.Second) { doubled(delay) }
}`)
	for name, want := range map[string]string{"tagged": "7s*", "optional": "1m0s 2m0s", "flagged": "3s*", "doubled": "1s 2s 4s 5s"} {
		var got []string
		for _, a := range p.Values(linktest.Func(t, p, "main."+name).Params[0]) {
			text := a.Duration().String()
			if a.IsSetting() {
				text += "*"
			}
			got = append(got, text)
		}
		if slices.Sort(got); strings.Join(got, " ") != want {
			t.Errorf("%s gets %v, want %s", name, got, want)
		}
	}
}

func TestTheSameCodeGivesTheSameOutline(t *testing.T) {
	encoded := func() (all []byte) {
		for _, unit := range linktest.Outlines(t, shop) {
			data, err := unit.Encode()
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, data...)
		}
		return all
	}
	first := encoded()
	for range 5 {
		if !slices.Equal(encoded(), first) {
			t.Fatal("two outlines of the same code differ")
		}
	}
}
