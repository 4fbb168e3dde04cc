package variants

// Each late use is reported, so that accepting one hides no other.

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"sync"
	"time"
)

func ReadsTwoVariables(ctx context.Context, measure func() (int, int)) int {
	var width, height int
	done := make(chan struct{})
	go func() { defer close(done); width, height = measure() }()
	select {
	case <-done:
	case <-ctx.Done():
		log.Print(width)  // want `width is used while.*stillinuse`
		log.Print(height) // want `height is used while.*stillinuse`
	}
	return width * width // want `width is used while.*stillinuse`
}

func ReadsBufferTwice(ctx context.Context, render func(*bytes.Buffer)) error {
	var page bytes.Buffer
	done := make(chan struct{})
	go func() { defer close(done); render(&page) }()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		log.Print(page.Len())                           // want `a buffer is used.*stillinuse`
		return fmt.Errorf("cut off: %s", page.String()) // want `a buffer is used.*stillinuse`
	}
}

func ClosesTwoChannels(ctx context.Context, measure func() (int, int)) {
	widths, heights := make(chan int, 1), make(chan int, 1)
	go func() {
		width, height := measure()
		heights <- height
		widths <- width
	}()
	select {
	case <-widths:
	case <-ctx.Done():
		close(widths)  // want `widths is closed while.*stillinuse`
		close(heights) // want `heights is closed while.*stillinuse`
	}
}

// The return after the answer is no second site.
func AnswersAndReturns(w http.ResponseWriter, r *http.Request, render func(http.ResponseWriter)) {
	done := make(chan struct{})
	go func() { defer close(done); render(w) }()
	select {
	case <-done:
	case <-r.Context().Done():
		w.WriteHeader(http.StatusGatewayTimeout) // want `ResponseWriter.*stillinuse`
		return
	}
}

func ReturnSetsNamedResult(ctx context.Context, ask func() error) (err error) {
	done := make(chan struct{})
	go func() { defer close(done); err = ask() }()
	select {
	case <-done:
		return err
	case <-ctx.Done():
		return ctx.Err() // want `this return sets the named result err.*stillinuse`
	}
}

// A call that cannot be seen may join the work, if it is given the means.

type joiner interface {
	Join(<-chan struct{})
	JoinAll(*sync.WaitGroup)
	Note(int)
}

func JoinsOutOfSight(ctx context.Context, j joiner, count func(context.Context) int) (n int) {
	done := make(chan struct{})
	go func() { defer close(done); n = count(ctx) }()
	select {
	case <-done:
	case <-ctx.Done():
		j.Join(done)
	}
	return n
}

func JoinsGroupOutOfSight(ctx context.Context, j joiner, count func(context.Context) int) (n int) {
	var running sync.WaitGroup
	running.Add(1)
	done := make(chan struct{})
	go func() { defer running.Done(); n = count(ctx); close(done) }()
	select {
	case <-done:
	case <-ctx.Done():
		j.JoinAll(&running)
	}
	return n
}

func CallsWithoutTheMeansToJoin(ctx context.Context, j joiner, count func(context.Context) int) int {
	var n int
	done := make(chan struct{})
	go func() { defer close(done); n = count(ctx) }()
	select {
	case <-done:
	case <-ctx.Done():
		j.Note(1)
	}
	return n // want `n is used while.*stillinuse`
}

// One defect is reported once, however many functions lead to it.

func fillOrGiveUp(ctx context.Context, src io.Reader, p []byte) error {
	done := make(chan error, 1)
	go func() { _, err := io.ReadFull(src, p); done <- err }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err() // want `gets its buffer back.*stillinuse`
	}
}

func PassesItsBufferDown(ctx context.Context, src io.Reader, p []byte) error {
	return fillOrGiveUp(ctx, src, p)
}

func startTicks(next func() int) (<-chan int, func()) {
	ticks, done := make(chan int, 1), make(chan struct{})
	go func() { defer close(done); ticks <- next() }()
	return ticks, func() {
		select {
		case <-done:
		case <-time.After(time.Second):
			close(ticks) // want `ticks is closed while.*stillinuse`
		}
	}
}

func CallsTheStopThatCloses(next func() int) {
	_, stop := startTicks(next)
	stop()
}
