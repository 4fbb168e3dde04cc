package stucksend

// The consumer leaves a producer from another package blocked on its next item.

import (
	"context"

	"example.com/shapes/stucksend/lib"
)

func Play(ctx context.Context, notes []int, sound func(int)) error {
	for n := range lib.Stream(notes) { // want `receiver has left.*stucksend`
		if err := ctx.Err(); err != nil {
			return err
		}
		sound(n)
	}
	return nil
}

func PlayFixed(ctx context.Context, notes []int, sound func(int)) error {
	for n := range lib.Loaded(notes) {
		if err := ctx.Err(); err != nil {
			return err
		}
		sound(n)
	}
	return nil
}
