package uninterruptible

// A wait in a helper that takes no context counts only if something shows that the context should end it.

import (
	"context"
	"log"
	"sync"
	"time"
)

type Turnstile struct {
	printer  Printer
	opened   *sync.Cond
	places   int
	receipts chan string
}

func NewTurnstile(printer Printer) *Turnstile {
	return &Turnstile{printer: printer, opened: sync.NewCond(new(sync.Mutex)), receipts: make(chan string, 20)}
}

func (t *Turnstile) pass() {
	t.opened.L.Lock()
	defer t.opened.L.Unlock()
	for t.places == 0 {
		t.opened.Wait()
	}
	t.places--
}

func (t *Turnstile) Print(ctx context.Context, page string) error {
	t.pass()
	return t.printer.Print(ctx, page)
}

func (t *Turnstile) PrintIfWanted(ctx context.Context, page string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	t.pass() // want `t.pass cannot see ctx.*uninterruptible`
	return t.printer.Print(ctx, page)
}

func (t *Turnstile) file(receipt string) { t.receipts <- receipt }

func (t *Turnstile) PrintAndFile(ctx context.Context, page string) error {
	if err := t.printer.Print(ctx, page); err != nil {
		return err
	}
	t.file(page)
	return nil
}

func (t *Turnstile) FileAndPrint(ctx context.Context, page string) error {
	t.file(page) // want `does not watch ctx.*uninterruptible`
	return t.printer.Print(ctx, page)
}

func (t *Turnstile) PrintReceipts() {
	for receipt := range t.receipts {
		log.Print(t.printer.Print(context.Background(), receipt))
	}
}

type Metronome struct{ Beats <-chan time.Time }

func BeatUntilDone(ctx context.Context, start func(context.Context) *Metronome, beat func()) {
	for range start(ctx).Beats {
		beat()
	}
}

func BeatForEver(ctx context.Context, beat func()) {
	for range time.NewTicker(time.Minute).C { // want `never checks ctx.*uninterruptible`
		beat()
	}
}

func PrintSoon(ctx context.Context, printer Printer) {
	go func() {
		for i := 0; i < 4 && printer.Print(ctx, "") != nil; i++ {
			time.Sleep(10 * time.Second)
		}
	}()
}

func PrintSomeDay(ctx context.Context, printer Printer) {
	go func() {
		for i := 0; i < 40 && printer.Print(ctx, "") != nil; i++ {
			time.Sleep(10 * time.Second) // want `pauses this loop.*uninterruptible`
		}
	}()
}
