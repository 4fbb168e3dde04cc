package ignoreddone

// A Done case stays enabled in a loop that only its other cases bring to an end.

import (
	"context"
	"sync"
	"sync/atomic"
)

func CollectsQuietly(ctx context.Context, results <-chan int, left int, show func(int)) {
	quiet := false
	for left > 0 {
		select {
		case <-ctx.Done(): // want `only sets a flag.*ignoreddone`
			quiet = true
		case r := <-results:
			if left--; !quiet {
				show(r)
			}
		}
	}
}

func KeepsFirstError(ctx context.Context, results <-chan int, left int, stop func()) (err error) {
	for left > 0 {
		select {
		case <-ctx.Done(): // want `stays ready.*ignoreddone`
			if err == nil {
				err = ctx.Err()
				stop()
			}
		case <-results:
			left--
		}
	}
	return err
}

func StopsOnce(ctx context.Context, results <-chan int, left int, stop func()) {
	var once sync.Once
	for left > 0 {
		select {
		case <-ctx.Done(): // want `stays ready.*ignoreddone`
			once.Do(stop)
		case <-results:
			left--
		}
	}
}

func DisablesOnlyTheFeed(ctx context.Context, jobs chan<- int, results <-chan int, left int) {
	for left > 0 {
		select {
		case <-ctx.Done(): // want `stays ready.*ignoreddone`
			jobs = nil
		case jobs <- left:
			left++
		case <-results:
			left--
		}
	}
}

func FlagDisablesTheCase(ctx context.Context, results <-chan int, left int) {
	stopping := false
	for left > 0 {
		var done <-chan struct{}
		if !stopping {
			done = ctx.Done()
		}
		select {
		case <-done:
			stopping = true
		case <-results:
			left--
		}
	}
}

func FlagPicksAnotherWait(ctx context.Context, results <-chan int, left int) {
	stopping := false
	for left > 0 {
		if stopping {
			<-results
			left--
			continue
		}
		select {
		case <-ctx.Done():
			stopping = true
		case <-results:
			left--
		}
	}
}

func DoneCountsToo(ctx context.Context, results <-chan int, left int) (missed int) {
	for left > 0 {
		select {
		case <-ctx.Done():
			missed++
			left--
		case <-results:
			left--
		}
	}
	return missed
}

func DoneClearsTheCount(ctx context.Context, results <-chan int, left int) {
	for left > 0 {
		select {
		case <-ctx.Done():
			left = 0
		case <-results:
			left--
		}
	}
}

type Collector struct {
	started, closing bool
	pending          int
}

func (c *Collector) Drain(ctx context.Context, results <-chan int) {
	for !c.closing || c.pending > 0 {
		select {
		case <-ctx.Done(): // want `only sets a flag.*ignoreddone`
			c.closing = true
		case <-results:
			c.pending--
		}
	}
}

func (c *Collector) RunUntilClosing(ctx context.Context, results <-chan int) {
	c.started = true
	for !c.closing {
		select {
		case <-ctx.Done():
			c.closing = true
		case <-results:
			c.pending--
		}
	}
}

func (c *Collector) GiveUpOnPending(ctx context.Context, results <-chan int) {
	for c.pending > 0 {
		select {
		case <-ctx.Done():
			c.closing, c.pending = true, 0
		case <-results:
			c.pending--
		}
	}
}

func (c *Collector) FieldDisablesTheCase(ctx context.Context, results <-chan int) {
	for c.pending > 0 {
		done := ctx.Done()
		if c.closing {
			done = nil
		}
		select {
		case <-done:
			c.closing = true
		case <-results:
			c.pending--
		}
	}
}

func SharedFlagPicksAnotherWait(ctx context.Context, results <-chan int, left int, stopping *atomic.Bool) {
	for left > 0 {
		if stopping.Load() {
			<-results
			left--
			continue
		}
		select {
		case <-ctx.Done():
			stopping.Store(true)
		case <-results:
			left--
		}
	}
}
