package stucksend

// A goroutine drains the producer after the consumer has left.

import (
	"context"

	"example.com/shapes/stucksend/lib"
)

func Show(ctx context.Context, slides []string, show func(string)) error {
	in := lib.Stream(slides)
	for s := range in {
		if err := ctx.Err(); err != nil {
			go func() {
				for range in {
				}
			}()
			return err
		}
		show(s)
	}
	return nil
}
