package variants

// A private helper with no result and one call counts as its caller's own code.

import (
	"context"
	"log"
)

func DefectInAPart(ctx context.Context, lines <-chan string) {
	log.Print("following")
	followLines(ctx, lines)
}

func followLines(ctx context.Context, lines <-chan string) {
	for {
		select {
		case line := <-lines:
			log.Print(line)
		case <-ctx.Done(): // want `spins.*ignoreddone`
		}
	}
}

func DefectInAPartOfAPart(ctx context.Context) { windDown(ctx) }

func windDown(ctx context.Context) {
	log.Print("winding down")
	awaitEnd(ctx)
}

func awaitEnd(ctx context.Context) {
	ctx.Done() // want `only returns a channel.*ignoreddone`
}

// Each is the other's only caller, so neither has a host that is checked first.
func pingLines(ctx context.Context, n int) {
	ctx.Err() // want `thrown away.*ignoreddone`
	if n > 0 {
		pongLines(ctx, n-1)
	}
}

func pongLines(ctx context.Context, n int) { pingLines(ctx, n) }

const tracing = false

// The only call is never unfolded, because it is never made.
func PartBehindAConstant(ctx context.Context) {
	if tracing {
		traceEnd(ctx)
	}
}

func traceEnd(ctx context.Context) {
	ctx.Done() // want `only returns a channel.*ignoreddone`
}

// The host has used up its budget by the time of the call, so the part is checked alone.
func PartTooDeepToUnfold(ctx context.Context, draw func()) {
	row := func() {
		draw()
		draw()
		draw()
		draw()
		draw()
		draw()
		draw()
		draw()
		draw()
		draw()
	}
	page := func() {
		row()
		row()
		row()
		row()
		row()
		row()
		row()
		row()
		row()
		row()
	}
	book := func() {
		page()
		page()
		page()
		page()
		page()
		page()
		page()
		page()
		page()
		page()
	}
	book()
	awaitPrinter(ctx)
}

func awaitPrinter(ctx context.Context) {
	ctx.Done() // want `only returns a channel.*ignoreddone`
}
