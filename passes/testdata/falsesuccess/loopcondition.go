package falsesuccess

// The context in the loop condition cuts finite input short.

import "context"

func Map[A, B any](ctx context.Context, in []A, f func(A) B) ([]B, error) {
	var out []B
	for i := 0; i < len(in) && ctx.Err() == nil; i++ {
		out = append(out, f(in[i]))
	}
	return out, nil // want `partial result.*falsesuccess`
}

func MapFixed[A, B any](ctx context.Context, in []A, f func(A) B) ([]B, error) {
	var out []B
	for i := 0; i < len(in) && ctx.Err() == nil; i++ {
		out = append(out, f(in[i]))
	}
	return out, ctx.Err()
}
