package uncancelled

// A loop cancels the last pass's context through a function that wraps the cancel function.

import "context"

type tenure struct {
	cancel context.CancelFunc
	over   bool
}

func (t *tenure) end() {
	t.over = true
	t.cancel()
}

func newTenure(ctx context.Context) (context.Context, context.CancelFunc) {
	t := &tenure{}
	ctx, t.cancel = context.WithCancel(ctx)
	return ctx, t.end
}

func CampaignByMethod(ctx context.Context, lead func(context.Context)) {
	resign := context.CancelFunc(func() {})
	for ctx.Err() == nil {
		resign()
		var term context.Context
		term, resign = newTenure(ctx)
		lead(term)
	}
	resign()
}

func CampaignByLiteral(ctx context.Context, lead func(context.Context), note func()) {
	resign := context.CancelFunc(func() {})
	for ctx.Err() == nil {
		resign()
		term, cancel := context.WithCancel(ctx)
		resign = func() { note(); cancel() }
		lead(term)
	}
	resign()
}

func CampaignAndSometimesResign(ctx context.Context, lead func(context.Context) bool) {
	resign, lost := context.CancelFunc(func() {}), false
	for ctx.Err() == nil {
		if lost {
			resign()
		}
		var term context.Context
		term, resign = newTenure(ctx) // want `replaced by the next pass.*uncancelled`
		lost = lead(term)
	}
	resign()
}

// What a literal defers has run by the end of the pass, so it does not pile up.
func CampaignWithReport(ctx context.Context, terms <-chan string) {
	for range terms {
		term, cancel := context.WithCancel(ctx) // want `replaced by the next pass.*uncancelled`
		func() {
			defer func() {
				if cancel == nil {
					panic("no way to resign")
				}
			}()
			_ = term.Value("leader")
		}()
	}
}
