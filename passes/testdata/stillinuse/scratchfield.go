package stillinuse

// A buffer that is kept between calls is reset under the work.

import (
	"bytes"
	"context"
)

type Labeller struct {
	draw    func(context.Context, *bytes.Buffer)
	scratch *bytes.Buffer
}

func (l *Labeller) Label(ctx context.Context) error {
	buf, drawn := l.scratch, make(chan struct{})
	go func() { defer close(drawn); l.draw(ctx, buf) }()
	select {
	case <-drawn:
		return nil
	case <-ctx.Done():
		buf.Reset() // want `a buffer is used.*stillinuse`
		return ctx.Err()
	}
}

func (l *Labeller) LabelFixed(ctx context.Context) error {
	buf, drawn := l.scratch, make(chan struct{})
	go func() { defer close(drawn); l.draw(ctx, buf) }()
	select {
	case <-drawn:
		return nil
	case <-ctx.Done():
		l.scratch = new(bytes.Buffer)
		return ctx.Err()
	}
}
