package uncancelled

// Retuning overwrites the live cancel function in a field.

import "context"

type Radio struct{ off context.CancelFunc }

func (r *Radio) Tune(ctx context.Context, play func(context.Context)) {
	ctx, r.off = context.WithCancel(ctx) // want `overwritten.*uncancelled`
	go play(ctx)
}

func (r *Radio) Retune(ctx context.Context, jingle, play func(context.Context)) {
	r.Tune(ctx, jingle)
	r.Tune(ctx, play)
}

func (r *Radio) Close() {
	if r.off != nil {
		r.off()
	}
}

type RadioFixed struct{ off context.CancelFunc }

func (r *RadioFixed) Tune(ctx context.Context, play func(context.Context)) {
	r.Close()
	ctx, r.off = context.WithCancel(ctx)
	go play(ctx)
}

func (r *RadioFixed) Retune(ctx context.Context, jingle, play func(context.Context)) {
	r.Tune(ctx, jingle)
	r.Tune(ctx, play)
}

func (r *RadioFixed) Close() {
	if r.off != nil {
		r.off()
	}
}
