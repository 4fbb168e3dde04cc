package guards

// Every value that the package passes or stores for the pause is short.

import (
	"context"
	"math/rand/v2"
	"time"
)

func pollAt(ctx context.Context, interval time.Duration, ready func() bool) error {
	for ctx.Err() == nil && !ready() {
		time.Sleep(interval)
	}
	return ctx.Err()
}

func PollsOften(ctx context.Context, ready func() bool) error {
	return pollAt(ctx, 10*time.Millisecond, ready)
}

func PollsLessOften(ctx context.Context, ready func() bool) error {
	return pollAt(ctx, 200*time.Millisecond, ready)
}

var defaultGap = 100 * time.Millisecond

type Spacer struct{ gap time.Duration }

func NewSpacer() *Spacer { return &Spacer{gap: defaultGap} }

func (s *Spacer) DefaultComesFromAVariable(ctx context.Context, ready func() bool) {
	for ctx.Err() == nil && !ready() {
		time.Sleep(s.gap)
	}
}

func PausesUpToASecond(ctx context.Context, ready func() bool) {
	for ctx.Err() == nil && !ready() {
		time.Sleep(rand.N(time.Second))
	}
}

// What a user sets is their choice.
func (s *Spacer) SetGap(gap time.Duration) { s.gap = gap }
